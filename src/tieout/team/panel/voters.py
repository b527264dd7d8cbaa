"""A model with its way of being asked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tieout.team.evidence import Evidence
from tieout.team.model.caller import ENDINGS, Caller
from tieout.team.model.replies import without_thinking
from tieout.team.panel.variants import VARIANTS, Material, Variant
from tieout.values.errors import InputError, ModelError
from tieout.values.models import Ending, Model


@dataclass(frozen=True, slots=True)
class Voter:
    variant: Variant
    model: Model
    is_tuned: bool = False

    @property
    def name(self) -> str:
        return f"{'tuned' if self.is_tuned else 'prompted'} {self.variant.name}"

    def reply(self, material: Material, prompts: Sequence[str], caller: Caller, evidence: Evidence) -> str:
        """`prompts` names the instructions, which a tuned model does without. Raises ModelError."""
        sections = self.variant.sections(material)
        pieces = list(
            caller.stream("collector", () if self.is_tuned else prompts, sections, evidence, model=self.model)
        )
        if failure := next(ENDINGS.get(each.finish) for each in pieces if isinstance(each, Ending)):
            raise ModelError(failure)  # the first lines of a plan can be a whole plan for half the question
        return without_thinking("".join(each for each in pieces if isinstance(each, str)))


def voters(model: Model | None, adapters: Mapping[str, Model]) -> list[Voter]:
    """The adapters, by their variants' names, come first: they cost nothing."""
    found = [Voter(variant, adapters[name], is_tuned=True) for name, variant in VARIANTS.items() if name in adapters]
    found += [Voter(variant, model) for variant in VARIANTS.values() if model]
    if not found:
        raise InputError("--thorough needs a model: set TIEOUT_MODEL, or tune adapters with `tieout train`.")
    return found
