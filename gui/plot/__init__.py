"""Charts that the tabs are built from."""
