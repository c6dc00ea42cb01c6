"""What a request cost. An unknown price is None, never 0."""

from functools import lru_cache

from worktrial.formats.settings import ModelSettings, Price
from worktrial.formats.trace import Usage

_PROVIDERS = {"openai": "openai", "azure": "azure", "anthropic": "anthropic", "bedrock": "aws", "vertex": "google"}


def cost(settings: ModelSettings, served: str, usage: Usage | None) -> float | None:
    if usage is None:
        return None
    if settings.price:
        return _at_price(settings.price, usage)
    provider = _PROVIDERS[settings.provider]
    for name in (served, settings.model):
        if name and _is_listed(provider, name):
            return _at_list_price(provider, name, usage)
    return None


def is_priced(settings: ModelSettings) -> bool:
    return cost(settings, settings.model, Usage()) is not None


def _at_price(price: Price, usage: Usage) -> float:
    fresh = usage.input_tokens - usage.cached_tokens - usage.cache_write_tokens
    return (
        fresh * price.input
        + usage.cached_tokens * (price.input if price.cached_input is None else price.cached_input)
        + usage.cache_write_tokens * (price.input if price.cache_write is None else price.cache_write)
        + usage.output_tokens * price.output
    ) / 1e6


@lru_cache
def _is_listed(provider: str, name: str) -> bool:
    return bool(_at_list_price(provider, name, Usage(input_tokens=1000, output_tokens=1000)))


def _at_list_price(provider: str, name: str, usage: Usage) -> float | None:
    import genai_prices

    counts = genai_prices.Usage(
        input_tokens=usage.input_tokens,
        cache_read_tokens=usage.cached_tokens,
        cache_write_tokens=usage.cache_write_tokens,
        output_tokens=usage.output_tokens,
    )
    try:
        return float(genai_prices.calc_price(counts, name, provider_id=provider).total_price)
    except (LookupError, ValueError):
        return None
