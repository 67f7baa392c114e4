"""Work out a page's answers in a separate process, so that no plugin can hold the page up."""
