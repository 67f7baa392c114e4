"""Deal seeded shoes and serve recorded ones, laid out as the engine reads them."""
