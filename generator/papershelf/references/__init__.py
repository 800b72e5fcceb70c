"""Reference lists and the citations that point into them."""
