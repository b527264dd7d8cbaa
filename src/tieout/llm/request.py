"""A prompt in pydantic-ai's terms."""

from copy import deepcopy

from pydantic_ai.exceptions import ModelAPIError, UserError
from pydantic_ai.messages import ModelMessage, ModelRequest, UserPromptPart
from pydantic_ai.models import Model, ModelRequestParameters
from pydantic_ai.output import OutputObjectDefinition
from pydantic_ai.settings import ModelSettings

from tieout.values.models import Prompt


def messages(prompt: Prompt) -> list[ModelMessage]:
    # Half of a surrogate pair, as scraped text can hold, cannot be sent.
    text, instructions = (each.encode(errors="replace").decode() for each in (prompt.text, prompt.instructions))
    return [ModelRequest([UserPromptPart(text)], instructions=instructions or None)]


def settings(model: Model, prompt: Prompt) -> ModelSettings:
    """As little thinking as the model allows, since it comes out of `max_tokens`."""
    chosen = ModelSettings(max_tokens=prompt.max_tokens)
    profile = model.profile
    # Asked for none, Gemini is sent MINIMAL, which the models behind its aliases refuse.
    must_think = profile.get("thinking_always_enabled") and profile.get("google_supports_thinking_level", True)
    if must_think or (profile.get("google_supports_thinking_level") and profile.get("thinking_enabled_by_default")):
        chosen["thinking"] = "low"
    elif profile.get("thinking_enabled_by_default"):
        chosen["thinking"] = False
    return chosen


def structured(model: Model, prompt: Prompt) -> ModelRequestParameters | None:
    """The prompt's schema as native output, if the model can take it. It is strict only where it already fits."""
    if prompt.schema is None:
        return None
    schema = deepcopy(dict(prompt.schema))
    if model.system == "anthropic" and _has_open_object(schema):
        return None  # Anthropic is always strict, and would allow only {} there
    parameters = ModelRequestParameters(
        output_mode="native", output_object=OutputObjectDefinition(schema, name="reply")
    )
    try:
        model.prepare_request(None, parameters)
    except (UserError, ModelAPIError, ValueError, AssertionError):  # Anthropic's client raises the last two
        return None
    return parameters


def _has_open_object(node: object) -> bool:
    if isinstance(node, dict):
        is_open = (
            node.get("type") == "object" and node.get("additionalProperties", "properties" not in node) is not False
        )
        return is_open or _has_open_object(list(node.values()))
    return isinstance(node, list) and any(map(_has_open_object, node))
