"""Means with their intervals, and numbers as a report prints them."""

from typing import Any

import numpy as np
import pandas as pd
from scipy.special import stdtrit


def margin(deviation: Any, count: Any) -> Any:
    """Half the width of a mean's 95% t interval."""
    return stdtrit(count - 1, 0.975) * deviation / np.sqrt(count)


def mean_and_margin(values: Any) -> pd.DataFrame:
    """For grouped values, one for each person."""
    return pd.DataFrame({"mean": values.mean(), "margin": margin(values.std(), values.count())})


def shown(value: float, digits: int = 3) -> str:
    """To so many significant digits, but never in scientific notation."""
    return "–" if pd.isna(value) else _fixed(value, _decimals(value, digits))


def percentage(share: float) -> str:
    return "–" if pd.isna(share) else f"{share:.0%}"


def with_interval(values: pd.Series) -> str:
    return _bracketed(values.mean(), margin(values.std(), values.count()) if values.count() > 1 else np.nan)


def with_deviation(values: pd.Series) -> str:
    return shown(values.mean()) + f" ({shown(values.std(), 2)})" * bool(values.std() > 1e-9)


def difference(first: pd.Series, second: pd.Series) -> str:
    """Second less first, both by person: paired if the same people are in both, and otherwise Welch's."""
    first, second = first.dropna(), second.dropna()
    if first.index.isin(second.index).any():
        return with_interval((second - first).dropna())
    if min(len(first), len(second)) < 2:
        return shown(second.mean() - first.mean())
    one, other = first.var() / len(first), second.var() / len(second)
    freedom = (
        (one + other) ** 2 / (one**2 / (len(first) - 1) + other**2 / (len(second) - 1)) if one + other else 1
    )
    return _bracketed(second.mean() - first.mean(), stdtrit(freedom, 0.975) * np.sqrt(one + other))


def _bracketed(centre: float, half: float) -> str:
    if pd.isna(half):
        return shown(centre)
    decimals = _decimals(max(abs(centre), half), 3)
    middle, low, high = (_fixed(centre + side * half, decimals) for side in (0, -1, 1))
    return f"{middle} [{low}, {high}]"


def _decimals(value: float, digits: int) -> int:
    size = int(np.floor(np.log10(abs(value)))) if abs(value) >= 5e-5 else 0
    return min(max(digits - 1 - size, 0), 4)


def _fixed(value: float, decimals: int) -> str:
    return f"{round(value, decimals) + 0.0:,.{decimals}f}".replace("-", "−")
