"""Compares Skedaddle's orders a second with OpenSpiel's engine playing random chess.

    pip install open-spiel
    cargo build --release --no-default-features
    python benches/yardstick.py target/release/skedaddle

Chess is a yardstick for the machine, and not the same work.
"""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pyspiel  # type: ignore

ROUNDS = 5


def chess() -> float:
    """Actions a second, between two uniform random bots."""
    game = pyspiel.load_game("chess")
    bots = [pyspiel.make_uniform_random_bot(player, player) for player in range(2)]
    actions, start = 0, time.perf_counter()
    while time.perf_counter() - start < 2:
        state = game.new_initial_state()
        pyspiel.evaluate_bots(state, bots, actions)
        actions += int(state.move_number())
    return actions / (time.perf_counter() - start)


def sim(binary: str, scenario: str, skill: str, games: int, threads: int = 1, *more: str) -> float:
    """Real orders a second, counting the whole run of the command."""
    flags = {"games": games, "threads": threads, "union": skill, "confederate": skill}
    command = [binary, "sim", scenario, "--json", *more]
    command += [f"--{name}={value}" for name, value in flags.items()]
    start = time.perf_counter()
    result = subprocess.run(command, check=True, capture_output=True)
    return int(json.loads(result.stdout)["orders"]) / (time.perf_counter() - start)


def general(binary: str) -> float:
    """Halves a second, between two generals."""
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        sim(binary, "change-of-base", "general", 2, 1, f"--records={folder}")
        seconds = time.perf_counter() - start
        records = (path.read_text() for path in Path(folder).iterdir())
        return sum(record.count('"event":"half-ended"') for record in records) / seconds


def verify(binary: str, folder: Path, threads: int) -> float:
    """Records a second."""
    records = sorted(folder.iterdir())
    start = time.perf_counter()
    command = [binary, "verify", f"--threads={threads}", *map(str, records)]
    subprocess.run(command, check=True, capture_output=True)
    return len(records) / (time.perf_counter() - start)


def main(binary: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        small, large = str(Path(folder, "small.toml")), str(Path(folder, "large.toml"))
        for path, units in [(small, 20), (large, 200)]:
            generate = [binary, "generate", f"--units={units}"]
            # A par of its own saves the games that would reckon one.
            Path(path).write_bytes(subprocess.check_output(generate) + b"[victory]\npar = 60\n")

        trials: dict[str, Callable[[], float]] = {"chess": chess}
        for skill, games in [("recruit", 1500), ("veteran", 300)]:
            trials[f"{skill} one"] = partial(sim, binary, "change-of-base", skill, games)
            trials[f"{skill} two"] = partial(sim, binary, "change-of-base", skill, games * 2, 2)
            trials[f"{skill} small"] = partial(sim, binary, small, skill, games // 2)
            trials[f"{skill} large"] = partial(sim, binary, large, skill, games // 75)
        records = f"--records={folder}"
        trials["recorded small"] = partial(sim, binary, small, "recruit", 300, 1, records)
        trials["recorded large"] = partial(sim, binary, large, "recruit", 10, 1, records)
        trials["general"] = partial(general, binary)
        batch = Path(folder, "batch")
        sim(binary, "change-of-base", "veteran", 300, 2, f"--records={batch}")
        trials["verify one"] = partial(verify, binary, batch, 1)
        trials["verify two"] = partial(verify, binary, batch, 2)
        rounds = [{name: trial() for name, trial in trials.items()} for _ in range(ROUNDS)]
        median = {name: statistics.median(each[name] for each in rounds) for name in trials}

    print(f"chess: {median['chess']:,.0f} actions a second")
    for skill in ["recruit", "veteran"]:
        one, two, usual, tenfold = (
            median[f"{skill} {size}"] for size in ["one", "two", "small", "large"]
        )
        print(
            f"{skill}: {one:,.0f} orders a second, {one / median['chess']:.2f} times chess; "
            f"two threads {two / one:.2f} times one; "
            f"ten times the size costs {usual / tenfold:.2f} times as much an order"
        )
    recorded = median["recorded small"] / median["recorded large"]
    print(f"with records, ten times the size costs the recruit {recorded:.2f} times as much")
    print(f"general: {1 / median['general']:.3f} seconds a half")
    one, two = median["verify one"], median["verify two"]
    print(f"verify: {one:,.0f} records a second; two threads {two / one:.2f} times one")


if __name__ == "__main__":
    main(sys.argv[1])
