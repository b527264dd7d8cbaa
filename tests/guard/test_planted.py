"""Wrong figures are planted among true ones. None may be shown, and few true ones may be held back."""

import random as randomness
import re
from collections import Counter

import pytest

from tests.guard.drafts import CURRENCIES, LANGUAGES, could_round_to, rounded, sentence, some_fact, spoiled
from tieout.team.guard import Grounds, Quotable, blocks, marker, vet
from tieout.values.figures import Figure
from tieout.values.units import FRACTION, NUMBER, POINTS, SHARES, money

DRAFTS = 150
UNITS = {"percent": FRACTION, "points": POINTS, "multiple": NUMBER, "shares": SHARES}
UNITS |= {code: money(code) for code in CURRENCIES}
LAYOUTS = ["\n{}\n\n", "- {}\n", "| x | {} |\n", "```\n{}\n```\n", "### {}\n"]


def as_figure(fact):
    return Figure(float(fact.value / 100 if fact.unit in ("percent", "points") else fact.value), UNITS[fact.unit], "")


def claims(computed, reported, random):
    """Each claim is what is said, the article that it cites, and the slip in it if there is one."""
    for key, fact in [*(("", each) for each in computed), *reported.items()]:
        yield (fact if key else rounded(fact, random.choice([2, 3, 4]))), key, None
        slip, wrong = spoiled(fact, random)
        planted = [(wrong, key, slip)]
        if key:
            planted += [(fact, random.choice([other for other in ["", *reported] if other != key]), "wrong article")]
        for claim, cited, slip in planted:
            known = [*computed, reported[cited]] if cited else computed
            if not any(could_round_to(each, claim) for each in known):
                yield claim, cited, slip


def trial(language, seed, drafts):
    """Counts of true and planted figures, the true ones that were held back, and the planted ones that were shown."""
    random = randomness.Random(f"{language} {seed}")
    counts, held, shown = Counter(), [], []
    for _ in range(drafts):
        computed = [some_fact(random) for _ in range(3)]
        reported = {f"a{number}": some_fact(random) for number in (1, 2, 3)}
        articles = {key: Quotable(sentence(fact, random.choice(LANGUAGES), random)) for key, fact in reported.items()}
        figures = {f"f{number}": as_figure(fact) for number, fact in enumerate(computed, 1)}
        grounds = Grounds("?", figures, articles, (), language)

        said = [(sentence(fact, language, random, key), slip) for fact, key, slip in claims(computed, reported, random)]
        random.shuffle(said)
        draft = "".join(random.choice(LAYOUTS).format(f"§ {text}") for text, _ in said)
        cuts = sorted(random.sample(range(len(draft)), len(draft) // random.choice([2, 5, 40])))
        chunks = [draft[start:end] for start, end in zip([0, *cuts], [*cuts, len(draft)], strict=True)]
        answer = "".join(vet(block, grounds).text for block in blocks(chunks))

        for (text, slip), result in zip(said, answer.split("§")[1:], strict=True):
            counts[slip or "true"] += 1
            rest = re.sub(r"Q3|2024|5 years|S&P 500|3분기|3개월|코스피 200|沪深300|\[\d\]", "", result)
            if slip and (marker(language) not in result or re.search(r"\d", rest)):
                shown.append((slip, text, result, grounds))
            if not slip and marker(language) in result:
                held.append((text, grounds))
    return counts, held, shown


@pytest.mark.parametrize("language", LANGUAGES)
def test_no_planted_figure_is_shown_and_few_true_ones_are_held_back(language):
    counts, held, shown = trial(language, seed=1, drafts=DRAFTS)
    assert shown == []
    assert len(held) < 0.02 * counts["true"], held[:5]
    assert len(counts) == 7
    assert min(counts.values()) > 50
