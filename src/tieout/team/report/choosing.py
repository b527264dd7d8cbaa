"""Replies to a question back. Each is a whole question, and is offered only once it has been read as it is meant."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from tieout.languages import about, wording
from tieout.market.directory import title
from tieout.planner.planner import Proposal
from tieout.team import history
from tieout.team.language import translator
from tieout.team.panel.vote import reading_of
from tieout.team.report.options import options_in
from tieout.team.report.trying import Trial, symbols_of
from tieout.values.instruments import Instrument
from tieout.values.reports import Choice
from tieout.values.runs import StoredRun

_WHICH_NAME = re.compile(r'By "(.+?)", do you mean')
_MOST = 6
_MOST_SUBJECTS = 3
_ASKED = {
    "subject": (
        "Which stock, fund or series",
        "Which stock or fund was it",
        "Which company or series",
        "For which one stock",
    ),
    "purchase": (
        "When was the money",
        "When would the money",
        "When were the shares",
        "On which day was it",
        "When was it?",
    ),
    "periods": ("Between which two periods",),
    "figure": ("Which figure do you want of", "How much of what?"),
    "order": ("Do you want the highest",),
    "among": ("Which instruments should I choose among", "Which stock, fund or series"),
}
"""For each kind of reply in `words.toml`, words of the planner's questions that it answers."""


def choices(runs: Sequence[StoredRun], trial: Trial) -> list[Choice]:
    """For the last of a session's runs, which asked back."""
    return list(islice({each.question: each for each in _Replies(runs, trial).all()}.values(), _MOST))


class _Replies:
    def __init__(self, runs: Sequence[StoredRun], trial: Trial) -> None:
        self._runs, self._run, self._trial = runs, runs[-1], trial
        self._before, self._after = history.earlier_request(runs[:-1]), history.earlier_request(runs)

    def all(self) -> Iterator[Choice]:
        run, trial = self._run, self._trial
        asked_back = run.evidence.get("asked_back", "")
        if run.answer["usage"]["model_calls"] and not asked_back:
            yield from self._to_a_model()
            return
        proposal = trial.planner.propose(run.question, run.as_of, self._before)
        asked_back = asked_back or proposal.message
        if which := _WHICH_NAME.match(asked_back):
            yield from self._instruments(which[1], trial.directory.many(run.answer["instruments"]))
        elif "several ways" in asked_back:
            own = [reading_of(trial.computed(plan)) for plan in proposal.readings]
            yield from self._readings(re.findall(r'"([^"]+)"', asked_back) or own)
        kinds = (kind for kind, words in _ASKED.items() if any(each in asked_back for each in words))
        replies = wording(trial.language, "replies")
        yield from next(filter(None, ([*self._finished(kind, replies[kind])] for kind in kinds)), [])

    def _read(self, question: str) -> Proposal | None:
        """Its plan, if that is the same next in the session as it would have been in the place of the last question."""
        meant, next_ = self._trial.planned(question, self._before), self._trial.planned(question, self._after)
        if not (meant and next_ and next_.request and meant.plan == next_.plan):
            return None
        return next_ if all(words in self._run.question for words in _remarks(next_)) else None

    def _instruments(self, typed: str, options: list[Instrument]) -> Iterator[Choice]:
        trial, asked = self._trial, self._run.question
        found = re.search(rf"(?<![A-Za-z]){re.escape(typed)}(?![A-Za-z])", asked)
        for option in options:
            names = trial.names(option.symbol)
            whole = [asked[: found.start()] + name + asked[found.end() :] for name in names] if found else []
            fitting = (each for each in whole if option.symbol in symbols_of(self._read(each)))
            # With two unsure names the first is settled, and the second is then asked about.
            settling = (each for each in whole if self._settles(each, option))
            replies = (each for each in names if self._run.request and self._finishes(each, option))
            if question := next(fitting, None) or next(settling, None) or next(replies, None):
                yield Choice(label=title(replace(option, name=names[0])), question=question)

    def _settles(self, question: str, option: Instrument) -> bool:
        trial = self._trial
        next_ = trial.planner.propose(question, trial.as_of, self._after)
        named = trial.planner.recall(question, trial.as_of)[0].values()
        is_another = _WHICH_NAME.match(next_.message) and option.symbol not in next_.symbols
        return bool(is_another) and [option] in named

    def _finishes(self, name: str, option: Instrument) -> bool:
        """The name alone, as a reply, where the question stays what it was."""
        next_, asked = self._trial.planned(name, self._after), self._after
        if not (next_ and next_.request and asked and option.symbol in symbols_of(next_)):
            return False
        same = {"kind", "asks", "periods", "operations", "outputs"}
        count = len(next_.request.subjects) == len(asked.subjects)
        return count and next_.request.model_dump(include=same) == asked.model_dump(include=same)

    def _readings(self, readings: list[str]) -> Iterator[Choice]:
        """Each is the name of the figures that it would give, and is asked for by that name."""
        trial = self._trial
        named = [each for found in trial.planner.recall(self._run.question, trial.as_of)[0].values() for each in found]
        for reading in readings:
            text = translator(trial.language, named).label(reading[:1].upper() + reading[1:])
            if (read := self._read(text)) and read.plan and reading_of(trial.computed(read.plan)) == reading:
                yield Choice(label=text, question=text)

    def _finished(self, kind: str, replies: list[list[str]]) -> Iterator[Choice]:
        trial, run = self._trial, self._run
        year = trial.as_of.year - 1
        slots = {"question": run.question.rstrip("?？.。! "), "year": year, "before": year - 1}
        symbols = self._subjects() if kind == "subject" else run.answer["instruments"][:1] if kind == "figure" else [""]
        plans = []
        for symbol in symbols:
            names = trial.names(symbol) if symbol else [""]
            for label, *wordings in replies:
                for question in (each.format(name=name, **slots) for name in names for each in wordings):
                    read = self._read(question)
                    if read and read.plan not in plans and self._fits(read, symbol):
                        plans.append(read.plan)
                        yield Choice(label=label.format(name=names[0], **slots), question=question)
                        break

    def _fits(self, read: Proposal, symbol: str) -> bool:
        """It is about what was named, and there is data for it, or that can be fetched."""
        trial = self._trial
        if not {*self._run.answer["instruments"], symbol} <= {*symbols_of(read), ""}:
            return False
        plan = read.plan
        return trial.planner.is_live or bool(plan and not trial.computed(plan).failures)

    def _subjects(self) -> list[str]:
        """Those of the session, and then well-known ones."""
        trial = self._trial
        held = trial.directory.held
        earlier = [symbol for run in reversed(self._runs[:-1]) for symbol in run.answer["instruments"][:2]]
        famous = about(trial.language).well_known
        known = [each for each in (*earlier, *famous) if trial.planner.is_live or each in held]
        return list(dict.fromkeys(known or sorted(held)))[:_MOST_SUBJECTS]

    def _to_a_model(self) -> Iterator[Choice]:
        """The turn after a model's question goes to the model, with both before it, so an option is reply enough."""
        for option in options_in(self._run.markdown):
            yield Choice(label=option, question=option)


def _remarks(proposal: Proposal) -> list[str]:
    """The words that were passed over."""
    notes = proposal.request.assumptions if proposal.request else []
    return [found[1] for each in notes if (found := re.match(r'"(.+)" is taken as a passing remark', each))]
