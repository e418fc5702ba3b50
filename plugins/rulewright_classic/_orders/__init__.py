"""The orders: how each is listed, checked and carried out."""
