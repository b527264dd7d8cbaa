"""One module for each API. Its `connect` makes a pydantic-ai model that sends one request and never retries."""
