"""Language models, behind the `Model` protocol."""
