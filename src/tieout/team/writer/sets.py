"""The sentence that states a ranking, a screen or another set of instruments."""

from tieout.market.fund_groups import group_words
from tieout.market.screens import MARKETS
from tieout.plans.plan import Call
from tieout.team.labels import Labels, members, sentence_case
from tieout.team.markdown import bold, plain
from tieout.team.marks import marked
from tieout.team.writer.sentences import NAMED_IN_A_SENTENCE, Sentences
from tieout.values.figures import Column, Figure
from tieout.values.formats import listing

_LISTS = {"sp500": "S&P 500"}
_KINDS = {"stock": "stocks", "fund": "funds", "etf": "ETFs"}
_HAVING = {"names": "that I know of", "filings": "that I have filings for", "estimates": "that I have estimates for"}
_TESTS = ("filter", "all_of", "any_of")
_THE_TWO = "the two"


def state_set(say: Sentences, id: str, symbols: tuple[str, ...]) -> str:
    labels = say.labels
    tool, scope, criteria = labels.calls[id].tool, _scope(labels, id), plain(_criteria(labels, id))
    names = [f"**{marked(say.title(symbol), id)}**" for symbol in symbols[:NAMED_IN_A_SENTENCE]]
    if len(symbols) > len(names):
        names.append(f"{len(symbols) - len(names):,} more")
    named, cited = listing(names), say.cite(id)
    if tool == "universe":
        return f"{sentence_case(scope)} are {named}."

    counted = result_of(labels, "size", id) or id
    if criteria and tool != "rank":
        count = f"**{marked(f'{len(symbols):,}' if symbols else 'none', counted)}**"
        return f"Of {scope}, {count} had {criteria}{f': {named}' * bool(symbols)}{cited}."
    if not symbols:
        return f"Of {scope}, **{marked('none', counted)}** passes the test{cited}."
    if tool != "rank":
        verb = "passes" if len(symbols) == 1 else "pass"
        return f"Of {scope}, **{marked(f'{len(symbols):,}', counted)}** {verb} the test: {named}{cited}."

    if criteria:
        scope += f", among those with {criteria}"
    column_id, column = labels.columns(id)[0]
    measure = plain(labels.measure(column_id))
    end = "highest" if labels.calls[id].args["order"] == "descending" else "lowest"
    if len(symbols) > 1:
        return f"Of {scope}, by {measure}, {end} first: {named}{cited}."
    if scope == _THE_TWO:
        end = end.replace("est", "er")
    value = bold(column.cells[symbols[0]], f"{column_id}.{symbols[0]}")
    return f"Of {scope}, {named} had the {end} {measure}: {value}{cited}."


def result_of(labels: Labels, tool: str, id: str) -> str:
    calls = (labels.calls[own] for own in labels.outcome.plan.results)
    return next((call.id for call in calls if call.tool == tool and id in call.uses()), "")


def state_summary(say: Sentences, id: str, figure: Figure) -> str:
    """A sum, mean or median over a set."""
    labels = say.labels
    scope, criteria = _scope(labels, id), plain(_criteria(labels, id))
    if criteria:
        scope += f", among those with {criteria}"
    elif "within" in labels.calls[id].args:
        scope += ", among those chosen"
    return f"Of {scope}, the {plain(labels.measure(id))} is {bold(figure, id)}{say.cite(id)}."


def _scope(labels: Labels, id: str) -> str:
    """What a set was chosen from."""
    for own in labels.outcome.behind([id]):
        covered = members(labels.outcome.values.get(own))
        if labels.calls[own].tool == "universe" and covered is not None:
            count = max((_current(column) for _, column in labels.columns(id)), default=len(covered))
            return f"the {count:,} {plain(_universe(labels.calls[own], is_whole=count == len(covered)))}"
    calls = [labels.calls[own] for own in labels.outcome.behind([id])]
    if held := [call for call in calls if call.tool in ("holdings", "breakdown")]:
        return "those holdings" if all({"among", "sector"} & call.args.keys() for call in held) else "your holdings"
    columns = labels.columns(id)
    if not columns:
        return "those"
    count = len(columns[0][1].cells)
    return _THE_TWO if count == 2 else f"these {count}"


def _current(column: Column) -> int:
    """How many took part. Stale figures are left out wherever there are fresh ones."""
    return sum(not cell.gaps for cell in column.cells.values()) or len(column.cells)


def _universe(call: Call, *, is_whole: bool) -> str:
    args = {name: str(argument) for name, argument in call.args.items()}
    index, country = args.get("list", ""), args.get("country", "")
    words = (
        _LISTS.get(index, index),
        MARKETS.get(country, country),
        args.get("sector"),
        args.get("industry"),
        _KINDS.get(args.get("kind", ""), "instruments"),
        group_words(args),
        _HAVING.get(args.get("having", "") if is_whole else "", "that I have data for"),
    )
    return " ".join(word for word in words if word)


def _criteria(labels: Labels, id: str, outer: str = "") -> str:
    """The tests that a set's members passed. `outer` is the tool that combines them with others."""
    call = labels.calls[id]
    if call.tool == "filter":
        column_id, _ = labels.columns(id)[0]
        return f"{labels.measure(column_id)} {labels.bound(id, 'value')}"
    tests = [_criteria(labels, own, call.tool) for own in call.uses() if labels.calls[own].tool in _TESTS]
    if call.tool in _TESTS and not (len(tests) == len(list(call.uses())) and all(tests)):
        return ""  # one of the sets was not made by a test, and half of the criteria would mislead
    text = (" or " if call.tool == "any_of" else " and ").join(tests)
    # "A and B or C" could be read in two ways.
    mixed = len(tests) > 1 and outer in _TESTS and outer != call.tool
    return f"({text})" if mixed else text
