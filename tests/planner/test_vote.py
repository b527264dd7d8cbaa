"""The built-in catalog goes through the stages that a folder's does."""

from dataclasses import replace
from functools import partial

import numpy as np
import pytest

from tests.planner.conftest import AS_OF
from tieout.planner.composer import items
from tieout.planner.decision import decide
from tieout.planner.learned import shipped_learning, with_embedders
from tieout.planner.planner import Planner
from tieout.planner.stages.vote import Ballot

TRADE = "I bought 30 shares of Intel at $45 and sold them at $52. What is my profit?"


def decided(planner, question, ballots):
    """With these in the place of the proposers' own."""
    parsed = planner.parsed(question, AS_OF)
    parsed = replace(parsed, ballots=ballots(parsed.ballots))
    fill = partial(planner.filled, parsed, AS_OF, None, False)
    return decide(parsed, fill)


def proposed(planner, question, ballots):
    return decided(planner, question, ballots).proposal(shipped_learning().calibration)


def swapped(ballots):
    """The purchase price is taken for the sale's, and the other way round."""
    other = {"price": "sale", "sale": "price"}
    best = ballots[0].program
    return replace(best, roles=tuple(other.get(role, role) for role in best.roles))


@pytest.mark.parametrize(
    ("question", "intent"),
    [
        ("Out of Ford, Intel and Nike, which had the least volatility in 2022?", "select"),
        ("$700 in Visa two years ago would be worth what?", "what_if"),
        ("보잉 2023년 변동성 알려줘", "figure"),
        ("3000美元能买多少股耐克？", "afford"),
    ],
)
def test_twenty_examples_vote_on_the_intent_and_six_are_kept(planner, question, intent):
    near = planner.parsed(question, AS_OF).near
    assert max(near.votes, key=near.votes.get) == intent
    assert sum(round(share * 20) for share in near.votes.values()) == 20
    assert [example.intent for example in near.examples] == [intent] * 6


def test_a_keyword_corrects_the_vote(planner):
    question = "Why was Nike's volatility in 2023"
    line = items(planner.scan(question, AS_OF))
    vote = partial(shipped_learning().nearest.near, question, allowed=["figure", "news"])
    assert vote(line[1:]).examples[0].intent == "figure"
    assert vote(line).examples[0].intent == "news"


def test_re_bound_examples_alone_give_the_plan_with_the_questions_own_amounts(planner):
    # The winner, whatever its confidence, which is calibrated with the composer's votes.
    proposal = decided(planner, TRADE, lambda cast: [each for each in cast if each.proposer == "examples"]).winner
    assert proposal.plan == planner.propose(TRADE, AS_OF).plan
    (lot,) = proposal.request.lots
    assert (lot.amount.value, lot.price.value) == (30, 45)


def test_a_wrong_proposer_is_outvoted_and_costs_confidence(planner):
    own = planner.propose(TRADE, AS_OF)
    proposal = proposed(planner, TRADE, lambda ballots: [Ballot("wrong", swapped(ballots), 0.2), *ballots])
    assert proposed(planner, TRADE, lambda ballots: [Ballot("wrong", swapped(ballots), 1)]).plan not in (None, own.plan)
    assert proposal.plan == own.plan
    assert proposal.confidence < own.confidence


def test_a_split_vote_is_asked_back(planner):
    proposal = proposed(
        planner, TRADE, lambda ballots: [ballots[0], Ballot("other", swapped(ballots), ballots[0].weight)]
    )
    assert (proposal.status, proposal.plan) == ("clarify", None)


def test_no_parse_wins_by_passing_over_what_the_best_could_not_use(planner):
    question = "What was Nike's return in 2023 after tax?"

    def hiding(ballots):
        best = ballots[0].program
        return [ballots[0], Ballot("hider", replace(best, roles=(*best.roles[:3], *["none"] * len(best.roles[3:]))), 9)]

    assert proposed(planner, question, lambda ballots: hiding(ballots)[1:]).plan
    assert proposed(planner, question, hiding).plan is None


class Lengths:
    name = "lengths"

    def __init__(self):
        self.embedded = 0

    def embed(self, texts):
        self.embedded += len(texts)
        return np.array([[len(text), text.count(" "), 10] for text in texts], dtype=np.float32)


def test_an_embedder_joins_the_vote_and_embeds_the_examples_once(planner, tmp_path):
    first, second = Lengths(), Lengths()
    with_embedders([first], tmp_path)
    own = Planner(planner._finder.names, planner.directory, learned=with_embedders([second], tmp_path))
    assert own.parsed(TRADE, AS_OF).near.examples != planner.parsed(TRADE, AS_OF).near.examples
    assert (first.embedded > 1000, second.embedded) == (True, 1)
