"""Whether the guard's time grows with the length of a draft, and no faster: `python -m benchmarks.guard`.

It prints the time for 8,000 characters of each odd piece, over that for 1,000. About 8 is linear, and 64 quadratic.
"""

import timeit

from tieout.team.guard import Grounds, vet
from tieout.values.figures import Figure
from tieout.values.units import NUMBER

ODD_PIECES = [
    *["1", "1,", "1 ", "[", "[a](", "<a ", "<", "*", "\\", "{f1}", "[a1]", "one ", "万", "일", "a.", "a", " "],
    *["\n", "|", "- ", "&#", "$", "1조", "5-", "Buy it. ", "<b", "\x1b]", "[r]:", "a@", "“", "{"],
]


def seconds(piece: str, size: int) -> float:
    grounds = Grounds("How is it doing?", {"f1": Figure(200.0, NUMBER, "")}, {}, [], "en")
    return min(timeit.repeat(lambda: vet(piece * (size // len(piece)), grounds), number=1, repeat=3))


if __name__ == "__main__":
    for each in ODD_PIECES:
        print(f"{each!r:12}{seconds(each, 8_000) / seconds(each, 1_000):6.1f}")
