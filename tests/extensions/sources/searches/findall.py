import json

from tieout.sources.news.items import article, within
from tieout.sources.policy import Service
from tieout.sources.searches import SearchSource

FINDALL = Service("Findall", "TIEOUT_FINDALL_URL")


class Findall:
    name = FINDALL.name

    def __init__(self, web):
        self._web = web

    def search(self, query):
        rows = self._web.client(FINDALL).get("/find", {"words": query.text}, read=json.loads)["pages"]
        found = [article(row["title"], row["text"], row["url"], row["day"], self._web.now()) for row in rows]
        return within(found, query)


SOURCE = SearchSource(Findall, place=5, needs=FINDALL.setting)
