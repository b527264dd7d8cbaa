"""The forms that a Korean verb's stem takes where an ending merges with its last syllable."""

_FIRST, _VOWELS, _FINALS = ord("가"), 21, 28
_N, _L, _M, _B, PAST = 4, 8, 16, 17, 20
"""The final consonants ㄴ, ㄹ, ㅁ, ㅂ and ㅆ."""
_A, _AE, _EO, _YEO, _O, _WA, _WAE, _OE, _U, _WO, _EU, _I = 0, 1, 4, 6, 8, 9, 10, 11, 13, 14, 18, 20
_WITH_EO = {_I: (_YEO,), _U: (_WO,), _O: (_WA,), _OE: (_WAE,), _EU: (_A, _EO)}
"""What a vowel becomes when 어 or 아 follows it."""


def final_of(syllable: str) -> int:
    return (ord(syllable) - _FIRST) % _FINALS


def _changed(syllable: str, vowel: int | None = None, final: int = 0) -> str:
    initial, own = divmod((ord(syllable) - _FIRST) // _FINALS, _VOWELS)
    return chr(_FIRST + (initial * _VOWELS + (own if vowel is None else vowel)) * _FINALS + final)


def forms(stem: str) -> list[str]:
    """물리 gives 물린, 물릴, 물립, 물림, 물려 and 물렸. A few that no one says do no harm."""
    head, last = stem[:-1], stem[-1]
    if final_of(last):
        return [stem, *(head + _changed(last, final=each) for each in (_N, _B) if final_of(last) == _L)]
    found = [stem, *(head + _changed(last, final=each) for each in (_N, _L, _M, _B))]
    own = (ord(last) - _FIRST) // _FINALS % _VOWELS
    if last == "르" and head:
        head = head[:-1] + _changed(head[-1], final=_L)
    vowels = (_AE,) if last == "하" else _WITH_EO.get(own, (own,))
    return [*found, *(head + _changed(last, vowel, final) for vowel in vowels for final in (0, PAST))]
