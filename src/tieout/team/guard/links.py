"""Keeps the citations and links that lead to a retrieved article, and takes out all others, with any HTML."""

import re
from collections.abc import Mapping
from urllib.parse import quote

from tieout.team.guard.grounds import Quotable
from tieout.team.guard.slots import SLOT, Slot, Slots

_TARGET = r"\((?P<target>(?:[^()\n]|\([^()\n]{0,200}\)){0,2000}+)\)"
_LABEL = r"\[(?P<label>(?:[^\[\]]|\[[^\[\]]{0,200}\]){0,500}+)\]"
_HTML = re.compile(
    r"<(?P<hidden>script|style|think)\b[^<>]{0,500}>[^<]{0,5000}</(?P=hidden)>|<!--[^<>]{0,2000}-->"
    r"|</?[A-Za-z][A-Za-z\d-]{0,30}(?:\s[^<>]{0,2000}+)?/?>|<[!?][^<>]{0,2000}+>",
    re.IGNORECASE,
)
_LINK = re.compile(rf"(?P<image>!?){_LABEL}{_TARGET}")
_KEY = r"\^?(?:[aA]|(?i:article |source ))? ?\d{1,3}"
_DEFINITION = re.compile(
    r"^[ >]{0,8}\[[^\[\]\n]{1,200}\]: ?\n?[ \t]{0,8}\S*[/.:]\w\S*(?: [\"'(][^\n]*)?$", re.MULTILINE
)
_BY_NAME = re.compile(
    rf"(?P<image>!?)\[(?!{_KEY}\]|[fF]\d)(?P<label>[^\[\]\n]{{1,200}})\]\[(?!{_KEY}[\],]|[fF]\d)[^\[\]\n]{{0,100}}\]"
)
_URL_CHARACTER = r"[!#-'*-;=?-Z\\^_a-z~]"
_ADDRESS = re.compile(
    rf"""
    <(?P<auto>[a-z][a-z\d+.-]{{1,31}}:[^\s<>]{{0,2000}}+|[^\s<>@]{{1,64}}@[^\s<>]{{1,200}}+)>
    | (?:[a-z]{{2,12}}:\\?/\\?/|(?<![a-z])(?:www\\?\.|(?:mailto|javascript|data|tel|file):(?=[a-z\d/+]))
        | (?<![a-z\d.@-])(?:[a-z\d-]{{1,63}}+\.){{1,5}}
          (?:com|net|org|io|co|kr|cn|ai|gov|info|xyz|app|me|ly|example)/(?=[a-z\d?])
        | (?<![\w.+-])[a-z\d._+-]{{1,64}}+@(?=[a-z\d-]{{1,63}}+\.[a-z])
      ){_URL_CHARACTER}*
    """,
    re.VERBOSE | re.IGNORECASE,
)
_CITATION = re.compile(
    rf"(?P<space> ?)(?:\\?[\[【［]{{1,2}} ?(?P<keys>{_KEY}(?: ?[,;，、–-] ?{_KEY}){{0,30}}) ?\\?[\]】］]{{1,2}}"
    r"|[({（]{1,2} ?(?P<loose>a\d{1,3}(?: ?[,;，、] ?a\d{1,3}){0,30}) ?[)}）]{1,2})"
)
# What is left can open no tag, link or definition, in this block or together with the next.
_LOOSE_TAG = re.compile(r"\\*+<(?=[A-Za-z/!?])|\\++")
_LOOSE_LINK = re.compile(
    r"(?<=\])(?=\()|^(?P<lead>[^\w\[\n]{0,12}(?:\d{1,9}[.)] +)?\[[^\[\]]{1,1000}+\])(?=:)", re.MULTILINE
)


class Links:
    def __init__(self, articles: Mapping[str, Quotable], slots: Slots, removed: list[str]) -> None:
        self._articles = articles
        self._keys = {
            article.url.rstrip("/"): key
            for key, article in articles.items()
            if article.url and article.url.startswith(("http://", "https://"))
        }
        self._slots = slots
        self._removed = removed

    def sift(self, text: str) -> str:
        """One pass. Taking something out may join what stood around it, so the caller repeats until nothing changes."""
        text = _HTML.sub(lambda found: self._remove(found[0], " " if found[0].lower().startswith("<br") else ""), text)
        text = _DEFINITION.sub(lambda found: self._remove(found[0]), text)
        text = _LINK.sub(self._link, text)
        text = _BY_NAME.sub(lambda found: self._remove(found[0], "" if found["image"] else found["label"]), text)
        text = _ADDRESS.sub(self._address, text)
        return _CITATION.sub(self._citation, text)

    def _remove(self, text: str, kept: str = "") -> str:
        self._removed.append(self._slots.filled(text).strip())
        return kept

    def _link(self, found: re.Match[str]) -> str:
        label, target = found["label"], found["target"].strip()
        url = target.partition(" ")[0].strip("<>")
        key = self._keys.get(url.rstrip("/"))
        if found["image"] and not (key or re.fullmatch(_KEY, label)):
            return self._remove(found[0])
        if not re.search(r"^\S*(?:[/:#\\]|\.[A-Za-z])", url) and re.fullmatch(rf"{_KEY}|[fF]\d+", label):
            return f"{found['image']}[{label}] ({target})"  # a remark in brackets after a citation
        if re.fullmatch(_KEY, label):
            return found["image"] + (self._cite([key]) if key else self._remove(url, f"[{label}]"))
        if key is None:
            return self._remove(target, label)
        if found["image"]:
            return self._remove(found[0])
        if re.search(rf"[\[\]\\]|{SLOT}", label) or _ADDRESS.search(label):
            return f"{label} {self._cite([key])}"
        address = quote(self._articles[key].url or "", safe=":/?&=%#+,;@")
        return self._slots.add(Slot("[")) + label + self._slots.add(Slot(f"]({address})", articles=(key,)))

    def _address(self, found: re.Match[str]) -> str:
        url = found["auto"] or found[0].rstrip(".,;:!?*_'")
        tail = "" if found["auto"] else found[0][len(url) :]
        key = self._keys.get(url.rstrip("/"))
        return (self._cite([key]) if key else self._remove(url)) + tail

    def _citation(self, found: re.Match[str]) -> str:
        numbers: list[int] = []
        for dash, digits in re.findall(r"([–-]?)[^\d–-]*(\d+)", found["keys"] or found["loose"]):
            number = int(digits)
            numbers += range(numbers[-1] + 1, number + 1) if dash and numbers and numbers[-1] < number else [number]
        keys = [f"a{number}" for number in dict.fromkeys(numbers)]
        self._removed += [f"[{key}]" for key in keys if key not in self._articles][:31]
        known = [key for key in keys if key in self._articles]
        return found["space"] + self._cite(known) if known else ""

    def _cite(self, keys: list[str]) -> str:
        return self._slots.add(Slot(f"[{', '.join(key[1:] for key in keys)}]", articles=tuple(keys)))


def disarmed(text: str) -> str:
    text = _LOOSE_TAG.sub(lambda found: "&lt;" if found[0].endswith("<") else found[0], text)
    return _LOOSE_LINK.sub(lambda found: f"{found['lead'] or ''} ", text)
