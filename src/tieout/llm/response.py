"""A streamed response in tieout's terms."""

from pydantic_ai.messages import ModelResponseStreamEvent, PartDeltaEvent, PartStartEvent, TextPart, TextPartDelta
from pydantic_ai.models import StreamedResponse

from tieout.llm.endpoint import Api
from tieout.values.models import Ending, Finish


def text_of(event: ModelResponseStreamEvent) -> str:
    """Nothing for thinking, or for any other part."""
    if isinstance(event, PartStartEvent) and isinstance(event.part, TextPart):
        return event.part.content
    if isinstance(event, PartDeltaEvent) and isinstance(event.delta, TextPartDelta):
        return event.delta.content_delta
    return ""


def ending(response: StreamedResponse, api: Api, *, is_broken: bool = False) -> Ending:
    # pydantic-ai gives 0 for a count that the service left out.
    usage = response.usage
    finish = "cut_off" if is_broken else _finish(response, api)
    # A count of output that came before the stream was cut is too low.
    return Ending(finish, usage.input_tokens or None, None if finish == "cut_off" else usage.output_tokens or None)


def _finish(response: StreamedResponse, api: Api) -> Finish:
    if response.finish_reason == "content_filter":
        return "blocked"
    if response.finish_reason == "length":
        return "length"
    # The service's own word: pydantic-ai says "stop" for a chat completion that ended without one.
    said = (response.provider_details or {}).get("finish_reason")
    if api == "openai":
        # Servers have words of their own for a normal end, such as "eos_token".
        return "cut_off" if said in (None, "abort", "error") else "stop"
    return "stop" if said and response.finish_reason == "stop" else "cut_off"
