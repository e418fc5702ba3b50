"""Reading orders as players write them."""
