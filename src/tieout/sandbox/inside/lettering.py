"""Finds a font for each character of a figure."""

from collections.abc import Sequence

from matplotlib.font_manager import FontProperties, fontManager, get_font

# It ships with matplotlib, so every host has it.
_BASE = "DejaVu Sans"


class Lettering:
    def __init__(self, spare: Sequence[str]) -> None:
        self.families = [_BASE]
        """Those needed so far."""
        self._spare = spare
        self._known = {"\n": True}

    def missing(self, text: str) -> list[str]:
        """The characters that no font has. Any spare font that the others need joins `families`."""
        characters = dict.fromkeys(text)
        for each in characters:
            if each not in self._known:
                self._known[each] = self._find(each)
        return [each for each in characters if not self._known[each]]

    def tidy(self, text: str) -> str:
        """Without the ornaments, such as emoji, that no font has."""
        lost = {ord(each): " " if each.isspace() else "" for each in self.missing(text) if not each.isalnum()}
        return text.translate(lost)

    def _find(self, character: str) -> bool:
        for family in (*self.families, *self._spare):
            if get_font(fontManager.findfont(FontProperties(family=[family]))).get_char_index(ord(character)):
                if family not in self.families:
                    self.families.append(family)
                return True
        return False
