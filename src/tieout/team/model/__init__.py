"""The team as a language model runs it. Each member falls back on its local counterpart."""
