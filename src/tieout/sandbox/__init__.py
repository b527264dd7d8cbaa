"""Running model-written chart code with no network, no user files and no environment."""
