"""Games between the built-in commanders, as rows."""

import itertools
import json
from collections.abc import Iterable, Mapping
from typing import Any

from . import _arguments as arguments
from ._arguments import DEFAULT, Folders, Path, Rules
from ._engine import study

Row = dict[str, Any]

COMMANDERS = ("union", "confederate")
WORDS = ("winner", "forfeit", "scenario")


def sim(
    scenario: Path = DEFAULT,
    games: int = 100,
    *,
    union: str = "veteran",
    confederate: str = "veteran",
    rules: Rules | None = None,
    allow_folders: Folders = (),
    seed: int = 1,
    threads: int = 0,
) -> list[Row]:
    """A row for each game, with the columns of `skedaddle sim --csv`."""
    sides = {"union": union, "confederate": confederate}
    return sweep(
        scenario,
        {},
        games,
        **sides,
        rules=rules,
        allow_folders=allow_folders,
        seed=seed,
        threads=threads,
    )


def sweep(
    scenario: Path,
    vary: Mapping[str, Iterable[Any]],
    games: int = 100,
    *,
    union: str = "veteran",
    confederate: str = "veteran",
    rules: Rules | None = None,
    allow_folders: Folders = (),
    seed: int = 1,
    threads: int = 0,
) -> list[Row]:
    """The same for every combination of the varied values, on the same seeds."""
    games = arguments.whole("games", games, 1, 10**7)
    seed = arguments.whole("seed", seed, 0, 2**64 - 1 - games)
    threads = arguments.whole("threads", threads, 0, arguments.MOST_THREADS)
    values = {key: _listed(key, given) for key, given in vary.items()}
    varied = [
        (key, [value if key.lower() in COMMANDERS else arguments.toml(value) for value in given])
        for key, given in values.items()
    ]
    settings = arguments.settings(rules)
    seeds = (seed, seed + games)
    header, *rows = study(
        scenario,
        settings,
        varied,
        (union, confederate),
        seeds,
        threads,
        arguments.folders(allow_folders),
    )

    # The varied keys come last, and keep the values that were given.
    columns = header[: len(header) - len(values)]
    variants = itertools.cycle(itertools.product(*values.values()))
    return [
        {column: _cell(column, text) for column, text in zip(columns, row)}
        | dict(zip(values, variant))
        for row, variant in zip(rows, variants)
    ]


def _listed(key: str, values: Iterable[Any]) -> list[Any]:
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise TypeError(f"give `{key}` a list of values, and not {values!r}")
    return list(itertools.islice(values, 1000))


def _cell(column: str, text: str) -> Any:
    if not text:
        return None
    if column in WORDS:
        return text
    return float(text) if column in ("score", "campaign_lead") else json.loads(text)
