"""Finding the spans of a question: instruments from the name index, fields and cues from the lexicon, and
amounts and dates by grammar."""
