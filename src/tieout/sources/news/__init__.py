"""Feeds and their items, as articles. No page is crawled: the text is what a feed or a search service gives."""
