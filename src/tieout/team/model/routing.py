"""Which questions need a model at all."""

import re

from tieout.plans.executor import Executor
from tieout.team.agents.analyst import correction
from tieout.team.collector import DataCollector
from tieout.team.evidence import Evidence
from tieout.team.history import REFERS_BACK

_WHAT_IS = re.compile(r"(?i:what(?: is|'s| are)) (?:an? |the (?=[A-Z]{3,}\b))?(?P<term>[^?]+?)\W*")


def needs_model(evidence: Evidence, collector: DataCollector, executor: Executor) -> bool:
    """False if the planner understands all of the question."""
    proposal = collector.propose(evidence.question, evidence)
    if evidence.is_taught:
        return False
    if follows_a_model(evidence, collector) or proposal.left_out or _may_be_a_concept(evidence, collector):
        return True
    if proposal.plan is None:
        return not proposal.settled
    request = proposal.request
    if not (request and request.explain):
        return False
    if request.claim is None:
        return True
    # A fall that never happened needs no explaining.
    outcome = executor.run(proposal.plan, evidence.as_of, backdated=evidence.backdated, language=evidence.language)
    return correction(request.claim, outcome) is None


def follows_a_model(evidence: Evidence, collector: DataCollector) -> bool:
    """The planner has no reading of a turn that a model led, so it would take a follow-up for a new question."""
    if not (evidence.history and evidence.history[-1].by_model):
        return False
    names, fields = collector.planner().recall(evidence.question, evidence.as_of)
    is_series = any(each.kind == "series" for found in names.values() for each in found)
    stands_alone = names and (fields or is_series) and not REFERS_BACK.search(evidence.question)
    return evidence.history[-1].asked_back or not stands_alone


def _may_be_a_concept(evidence: Evidence, collector: DataCollector) -> bool:
    """ "What is inflation?" may want a meaning. "What is the inflation rate?" wants a figure."""
    if not (asked := _WHAT_IS.fullmatch(evidence.question)):
        return False
    names, _ = collector.planner().recall(evidence.question, evidence.as_of)
    return asked["term"] in names
