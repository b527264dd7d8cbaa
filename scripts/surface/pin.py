"""The file that pins the surface, and what counts as breaking it."""

from pathlib import Path

Entry = tuple[str, list[str]]
Surface = dict[str, set[str]]

PIN = Path(__file__).parents[2] / "tests" / "surface.txt"
HEADER = """\
# What every later release keeps. `python -m scripts.surface` records additions; do not edit it by hand.
# A line is a name, whose last word belongs to the words before it, and then its facts. No name or fact may go, except
# `required` and `may be null`: those burden the caller, so they may go, and may not come.
"""
REQUIRED, NULLABLE = "required", "may be null"
_BURDENS = {REQUIRED, NULLABLE}


class BrokenPromiseError(Exception):
    pass


def read(path: Path = PIN) -> Surface:
    lines = [line.partition(": ") for line in path.read_text(encoding="utf-8").splitlines() if line[0] != "#"]
    return {name: set(filter(None, facts.split(" | "))) for name, _, facts in lines}


def breaks(pinned: Surface, now: Surface) -> list[str]:
    found = [f"{name} is gone" for name in pinned if name not in now]
    for name, facts in now.items():
        if name in pinned:
            found += [f"{name} lost: {fact}" for fact in pinned[name] - facts - _BURDENS]
            found += [f"{name} is now: {fact}" for fact in (facts - pinned[name]) & _BURDENS]
        elif REQUIRED in facts and name.rpartition(" ")[0] in pinned:
            found.append(f"{name} is new and required")
    return sorted(found)


def record(now: Surface, path: Path = PIN) -> None:
    if found := breaks(read(path), now):
        raise BrokenPromiseError("\n".join(["Not recorded, since it would break what was released:", *found]))
    lines = [f"{name}: {' | '.join(sorted(now[name]))}" if now[name] else name for name in sorted(now)]
    path.write_text(HEADER + "\n".join(lines) + "\n", encoding="utf-8")
