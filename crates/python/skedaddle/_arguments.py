"""Arguments that several environments take, checked and put as the engine wants them."""

import json
import operator
import secrets
from collections.abc import Iterable, Mapping
from os import PathLike
from typing import Any, Literal

import numpy as np

from ._engine import IllegalAction, Scenario

Path = str | PathLike[str]
Folders = Iterable[Path]
Rules = Mapping[str, Any]
Reward = Literal["result", "score"]

DEFAULT = Scenario.built_in()[0]
RENDER_MODES = ["rgb_array"]
MOST_THREADS = 1024


def toml(value: Any) -> str:
    """A value as it would follow `--set KEY=`."""
    if isinstance(value, np.generic | np.ndarray):
        return toml(value.tolist())
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{toml(key)} = {toml(part)}" for key, part in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(toml, value)) + "]"
    return json.dumps(value, ensure_ascii=False)


def settings(rules: Rules | None, within: str = "") -> list[str]:
    """`{"retreat": {"loss_step": 9}}` is the same as `{"retreat.loss_step": 9}`."""
    if not isinstance(rules, Mapping | None):
        raise TypeError(f'rules is a dict, such as {{"retreat.loss_step": 200}}, and not {rules!r}')
    found = []
    for key, value in (rules or {}).items():
        if isinstance(value, Mapping):
            found += settings(value, f"{within}{key}.")
        else:
            found.append(f"{within}{key}={toml(value)}")
    return found


def whole(name: str, value: Any, least: int = 0, most: int = 2**64 - 1) -> int:
    if not isinstance(value, int | np.integer) or not least <= value <= most:
        raise ValueError(f"{name} is a whole number from {least} to {most:,}, and not {value!r}")
    return int(value)


def fresh(seed: int | None) -> int:
    return secrets.randbits(64) if seed is None else whole("seed", seed)


def drawn(seeds: np.random.Generator) -> int:
    return int(seeds.integers(2**64, dtype=np.uint64))


def folders(given: Folders) -> list[Path]:
    if isinstance(given, str | PathLike):
        raise TypeError(f"allow_folders is a list of folders, and not {given!r}")
    return list(given)


def action(value: Any) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise IllegalAction(f"an action is a whole number, and not {value!r}") from None
    if number.bit_length() > 63:
        raise IllegalAction(f"there is no action {number}")
    return number


def render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        raise ValueError(f'render_mode is "rgb_array" or None, and not {mode!r}')
    return mode
