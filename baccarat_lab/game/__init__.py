"""The rules of Punto Banco. Nothing here imports the rest of the product."""
