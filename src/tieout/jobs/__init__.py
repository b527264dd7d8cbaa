"""What a desk does besides answering, each job put together from the parts of its `Wiring`."""
