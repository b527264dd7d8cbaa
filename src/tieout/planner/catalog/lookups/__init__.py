"""Plans that look up the fields of named products, and compute with them."""
