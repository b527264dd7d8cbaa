"""What a failed request means: whether to try again, and what to tell the user."""

import re
from urllib.parse import urlsplit

import httpx2
from pydantic_ai import exceptions as errors

from tieout.llm.endpoint import COMPATIBLE, OLLAMA, Endpoint
from tieout.llm.secrecy import hidden, split_credentials
from tieout.values.errors import ModelError

_LONGEST_QUOTE = 240
_DAILY = re.compile("per.?day|daily", re.IGNORECASE)


def is_passing(error: Exception) -> bool:
    """Whether the same request may succeed in a moment."""
    if _is_spent(error) or _is_unreachable(error):
        return False
    status = _status(error)
    passing = errors.ModelConnectionError | errors.ModelRateLimitError | errors.ModelUnavailableError
    return status in (408, 429) or status >= 500 or isinstance(error, passing)


def may_be_the_schema(error: Exception) -> bool:
    """Servers seldom say which part of a request they refuse, so this is any refusal with no other known cause."""
    if _is_spent(error) or isinstance(error, errors.ModelAuthenticationError | errors.ModelContextWindowExceededError):
        return False
    # Some local servers report a request that they cannot parse as their own fault.
    names_it = re.search("response_format|json_schema|grammar", str(error))
    return _status(error) in (400, 422) or (_status(error) in (500, 501) and bool(names_it))


def explained(error: Exception, endpoint: Endpoint) -> ModelError:
    what, advice, lasting = _problem(error, endpoint)
    status = f" (HTTP {_status(error)})" if _status(error) else ""
    quote = _quote(error, endpoint)
    return ModelError(
        f"{endpoint.name} {what}{status}: {advice}." + (f' It said: "{quote}"' if quote else ""), lasting=lasting
    )


def _problem(error: Exception, endpoint: Endpoint) -> tuple[str, str, bool]:
    """What happened and how to mend it, and whether it lasts."""
    status, model, url = _status(error), endpoint.model_setting, endpoint.url_setting
    is_usual_address = endpoint.url == endpoint.provider.url
    if _is_unreachable(error):
        host = urlsplit(split_credentials(endpoint.url)[0]).netloc
        is_hosted = is_usual_address and endpoint.provider is not OLLAMA
        advice = "check the network and any proxy" if is_hosted else f"start the server, or correct {url}"
        return f"cannot be reached at {host}", advice, True
    if isinstance(error, ImportError):  # as for a SOCKS proxy
        return "needs a package that is missing", hidden(str(error), endpoint).rstrip("."), True
    if _is_spent(error):
        advice = f"wait for it to renew, raise it for {endpoint.key_setting}, or change {model}"
        return "has no quota left", advice, True
    if status in (401, 403) or isinstance(error, errors.ModelAuthenticationError):
        if endpoint.key:
            return "refused the key", f"check {endpoint.key_setting}, and that it may use this model", True
        return "needs a key", f"set {endpoint.key_setting}", True
    if status in (404, 410) or isinstance(error, errors.ModelNotFoundError):
        advice = f"check the name in {model}" + ("" if is_usual_address else f", and the address in {url}")
        pull = f", or run `ollama pull {endpoint.model}`" if endpoint.provider is OLLAMA else ""
        return "was not found", advice + pull, True
    if 300 <= status < 400 or status == 405:
        return "is not served at that address", f"check {url}", True
    if status == 413 or isinstance(error, errors.ModelContextWindowExceededError):
        return "cannot take a prompt this long", f"lower {model}_CONTEXT, which is {endpoint.context_tokens}", False
    if is_passing(error):
        wait = getattr(error, "retry_after", None)
        what = "is limiting requests" if status == 429 else "is failing" if status else "dropped the call"
        advice = f"try again {f'in {wait:.0f} seconds' if wait and wait >= 2 else 'later'}, or change {model}"
        return what, advice, False
    if status:
        return "refused the request", f"check that {model} names a chat model", False
    api = "an OpenAI-compatible API that streams" if endpoint.provider is COMPATIBLE else "the provider's API"
    advice = "try again" if is_usual_address else f"check that {url} leads to {api}"
    return "sent no reply that can be read", advice, False


def _status(error: Exception) -> int:
    """0 where there is none. pydantic-ai keeps a redirect's only in the client's error."""
    for each in (error, error.__cause__):
        status = getattr(each, "status_code", None) or getattr(getattr(each, "response", None), "status_code", None)
        if isinstance(status, int) and status >= 300:
            return status
    return 0


def _is_spent(error: Exception) -> bool:
    is_daily = _status(error) == 429 and _DAILY.search(str(getattr(error, "body", "")))
    return isinstance(error, errors.ModelQuotaExceededError) or _status(error) == 402 or bool(is_daily)


def _is_unreachable(error: BaseException | None) -> bool:
    while error is not None and not isinstance(error, httpx2.ConnectError | httpx2.ConnectTimeout | httpx2.ProxyError):
        error = error.__cause__
    return error is not None


def _quote(error: Exception, endpoint: Endpoint) -> str:
    """The service's own message, on one line. It is hidden before it is cut, so that no half of a key is left."""
    said = getattr(error, "body", None)
    while isinstance(said, dict | list) and said:
        said = said[0] if isinstance(said, list) else said.get("error") or said.get("message") or said.get("detail")
    if not isinstance(said, str) or said.lstrip().startswith("<"):  # a web page
        return ""
    line = " ".join("".join(each if each.isprintable() else " " for each in hidden(said, endpoint)).split())
    return line if len(line) <= _LONGEST_QUOTE else line[: _LONGEST_QUOTE - 1] + "…"
