"""The drafts that a question spells out word for word: "the sum of A and B, divided by C"."""

from collections.abc import Iterator, Sequence
from itertools import islice, product

from tieout.planner.catalog.lookups.formulas import Amount, Draft, Formula, Look, Step, steps
from tieout.planner.catalog.lookups.mentions import Mentions
from tieout.planner.catalog.lookups.patterns import Odds
from tieout.planner.catalog.lookups.tokens import Token, Word, tokens

_MOST_FORKS = 3
_MOST_STEPS = 12  # "this difference" may be said again and again, and double the tree each time


def literal(mentions: Mentions, odds: Odds) -> Draft:
    """The plainest reading. Empty if the question mentions no field."""
    return _Parser((), in_percent=False).read(tokens(mentions, odds))


def readings(mentions: Mentions, odds: Odds) -> list[Draft]:
    """The plainest first. Words leave some things open: which way a difference runs, and if a step is asked for too."""
    found = tokens(mentions, odds)
    first = _Parser((), "percent" in mentions.hints)
    drafts = [first.read(found)]
    for turns in islice(product((False, True), repeat=min(first.forks, _MOST_FORKS)), 1, None):
        drafts.append(_Parser(turns, "percent" in mentions.hints).read(found))
    return list(dict.fromkeys(drafts))


class _Parser:
    """Works from left to right, as speech does. `turns` says at each fork whether to take the less plain way."""

    def __init__(self, turns: Sequence[bool], in_percent: bool) -> None:
        self.forks = 0
        self._turns, self._in_percent = turns, in_percent
        self._stack: list[Token] = []
        self._last: Step | None = None
        self._asked: set[Token] = set()
        self._kept: list[Formula] = []

    def read(self, found: Sequence[Token]) -> Draft:
        for token in found:
            if isinstance(token, Word):
                self._take(token)
            else:
                self._stack.append(token)
        self._settle()
        results = [each for each in [*self._kept, *self._stack] if isinstance(each, (Look, Step))]
        if len({type(each) for each in results}) > 1 and self._fork():  # a field may be named only to set the scene
            results = [each for each in results if isinstance(each, Step)]
        if self._in_percent and results and isinstance(last := results[-1], Step) and last.sign == "/" and self._fork():
            results[-1] = Step("*", (last, 100))
        return tuple(dict.fromkeys(results))

    def _fork(self) -> bool:
        self.forks += 1
        return any(self._turns[self.forks - 1 : self.forks])

    def _take(self, word: Word) -> None:
        stack = self._stack
        if word.kind == "postfix":
            self._postfix(word.sign)
        elif word.kind == "that":
            self._settle()
            if self._last is not None:
                if self._last in stack[:-1] and self._operands(2):
                    stack.remove(self._last)
                if stack[-1:] != [self._last]:
                    stack.append(self._last)
        elif word.kind == "open":
            stack.append(word)
        else:
            self._settle()
            if word.kind == "infix":
                stack.append(word)
            elif word.kind == "asks":
                self._asked.update(stack[-1:])
            elif word.kind == "close" and stack[-2:-1] == [Word("open")]:
                del stack[-2]

    def _operands(self, most: int) -> list[Formula]:
        """Those that end the stack."""
        found: list[Formula] = []
        for token in reversed(self._stack[-most:]):
            if isinstance(token, Word):
                break
            found.insert(0, token)
        return found

    def _settle(self) -> None:
        """Does the step that waits for its second operand, if that has come."""
        after = self._operands(4)
        match self._stack[-len(after) - 2 : -len(after)] if after else []:
            case [first, Word("infix", sign)] if not isinstance(first, Word):
                del self._stack[-len(after) - 2 :]
                count = len(after) if sign in "+-" else 1  # "A less B and C"
                for second in after[:count]:
                    first = self._step(sign, first, second)
                self._stack += [first, *after[count:]]

    def _postfix(self, sign: str) -> None:
        found = self._operands(6)
        if sign == "half" and found:
            self._stack[-1] = self._step("/", found[-1], 2)
            return None
        match self._stack:
            case [Step("-", (_, base)) as gap] if sign in ("ratio", "rate"):  # "the difference in percent"
                self._stack[-1] = self._step("/", gap, base)
                return None
        if len(found) < 2:
            return self._settle()  # "A less B's difference" says one step twice
        if pairs := list(_by_period(found)):
            is_turned = sign == "gap" and self._fork()
            made = [self._step("-" if sign == "gap" else sign, *pair[:: -1 if is_turned else 1]) for pair in pairs]
            self._stack[-len(found) :] = made
            return None
        is_long = sign == "+" and len(found) > 2 and not any(isinstance(each, Amount) for each in found)
        first, *rest = found = found if is_long and not self._fork() else found[-2:]
        for second in rest:
            first = self._step(sign, first, second)
        self._stack[-len(found) :] = [first]
        return None

    def _step(self, sign: str, first: Formula, second: Formula) -> Formula:
        if len([*steps(first), *steps(second)]) > _MOST_STEPS:
            return first
        for each in (first, second):
            if isinstance(each, Step) and each in self._asked and each not in self._kept and not self._fork():
                self._kept.append(each)
        if sign == "fall" or (sign in ("gap", "rate", "ratio") and self._fork()):
            first, second = second, first
        if sign == "mean":
            self._last = Step("/", (Step("+", (first, second)), 2))
        elif sign == "rate":
            self._last = Step("/", (Step("-", (first, second)), second))
        else:
            self._last = Step({"gap": "-", "fall": "-", "ratio": "/"}.get(sign, sign), (first, second))
        return self._last


def _by_period(found: Sequence[Formula]) -> Iterator[tuple[Look, Look]]:
    """In "today's and yesterday's high and low", each day has its pair."""
    looks = [each for each in found if isinstance(each, Look)]
    fields, periods = (list(dict.fromkeys(each)) for each in ([k.api for k in looks], [k.period for k in looks]))
    if len(fields) == 2 and len(periods) > 1 and len(set(looks)) == len(found) == 2 * len(periods):
        for period in periods:
            yield Look(fields[0], period, 0), Look(fields[1], period, 0)
