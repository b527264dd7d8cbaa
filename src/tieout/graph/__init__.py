"""The knowledge graph: what no single article tells.

extraction   an article becomes claims, by rules or by a model; the record keeps them
recorded     filings, series, large moves and calendars become facts, with no extraction
events       of a report or a meeting, the date that was believed on each day
assembling   names are linked, and claims that agree become one fact with several sources
building     does those in turn, and swaps the new graph in
sifting      of a template's facts, those that add to a brief
statements   the templates' names and Cypher, from one file
templates    fixed Cypher, cut at the as-of date
"""
