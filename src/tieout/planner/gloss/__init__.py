"""Korean and Chinese questions, glossed into the spans and roles that the readers of `requests/` take.

segment      the cheapest way to cover the text with words, amounts and names
asides       unknown words that cannot matter where they stand are passed over
remarks      passing remarks and separate questions are set aside
grammar      neighbours combine into dates, comparisons and fees, and take English order
sequels      words that point at the question before take its figure, its day or its series
frames       the kind of question, and the role of each part
glossed      the English words, with a way back to the user's own
"""
