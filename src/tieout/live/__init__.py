"""Live data on demand: decides what a question lacks, fetches it from the sources, and keeps it in the record."""
