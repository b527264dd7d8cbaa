"""What a call costs."""

from tieout.llm.endpoint import COMPATIBLE, GEMINI, OLLAMA, Endpoint


def cost(endpoint: Endpoint, input_tokens: int, output_tokens: int) -> float | None:
    """In US dollars, at the user's price or else today's list price. None if there is neither."""
    if endpoint.price is not None:
        return (endpoint.price[0] * input_tokens + endpoint.price[1] * output_tokens) / 1e6
    if endpoint.provider is OLLAMA:
        return 0.0

    # The table ships with the package, and nothing is fetched.
    from genai_prices import Usage, calc_price

    usage = Usage(input_tokens=input_tokens, output_tokens=output_tokens)
    try:
        if endpoint.provider is COMPATIBLE:
            found = calc_price(usage, endpoint.model, provider_api_url=endpoint.url)
        else:
            seller = "google" if endpoint.provider is GEMINI else endpoint.provider.name
            found = calc_price(usage, endpoint.model, provider_id=seller)
    except LookupError:
        return None
    return float(found.total_price)
