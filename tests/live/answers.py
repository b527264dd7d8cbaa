import re


def value(answer, status="answered"):
    assert answer.status == status, answer.markdown
    return answer.results[0].value


def live(desk):
    return desk._parts.live


def english_in(answer):
    """Runs of English words in an answer, apart from its sources."""
    return re.findall(r"[a-z]+ [a-z]+ [a-z]+", re.split(r"\*\*(?:来源|출처)\*\*", answer.markdown)[0])
