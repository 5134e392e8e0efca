"""What tokens cost."""

import re
from functools import cache
from pathlib import Path

from diglot.core.base.yamlfile import load_yaml
from diglot.core.config.settings import Price, Settings
from diglot.core.providers.base import Usage

BATCH_RATE = 0.5
_RELEASE_DATE = r"-20\d\d-?\d\d-?\d\d$"


def price_of(model: str, settings: Settings) -> Price | None:
    """Returns a model's price, if known. A date or a router's prefix does not change it."""
    names = (model, model.rpartition("/")[2])
    for prices in (_by_folded_name(settings.prices), _list_prices()):
        for name in (*names, *(re.sub(_RELEASE_DATE, "", name) for name in names)):
            if _folded(name) in prices:
                return prices[_folded(name)]
    return Price(input=0, output=0) if settings.provider == "offline" else None


def cost(usage: Usage, price: Price) -> float:
    """Returns dollars. Cached tokens with no price of their own cost as much as other input."""
    cache_read = price.input if price.cache_read is None else price.cache_read
    cache_write = price.input if price.cache_write is None else price.cache_write
    return (
        usage.input_tokens * price.input
        + usage.output_tokens * price.output
        + usage.cache_read_tokens * cache_read
        + usage.cache_write_tokens * cache_write
    ) / 1_000_000


def _folded(name: str) -> str:
    return name.lower().replace(".", "-")


@cache
def _list_prices() -> dict[str, Price]:
    return _by_folded_name(load_yaml(Path(__file__).with_suffix(".yaml"), dict[str, Price]))


def _by_folded_name(prices: dict[str, Price]) -> dict[str, Price]:
    return {_folded(name): price for name, price in prices.items()}
