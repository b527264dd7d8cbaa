"""Plans that list the products which meet conditions."""
