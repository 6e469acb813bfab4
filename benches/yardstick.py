"""Compares Skedaddle's orders a second with OpenSpiel's engine playing random chess.

    pip install open-spiel
    cargo build --release --no-default-features
    python benches/yardstick.py target/release/skedaddle

Chess is a yardstick for the machine, and not the same work.
"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pyspiel  # type: ignore


def chess() -> float:
    """Actions a second, between two uniform random bots."""
    game = pyspiel.load_game("chess")
    bots = [pyspiel.make_uniform_random_bot(player, player) for player in range(2)]
    actions, start = 0, time.perf_counter()
    while time.perf_counter() - start < 3:
        state = game.new_initial_state()
        pyspiel.evaluate_bots(state, bots, actions)
        actions += int(state.move_number())
    return actions / (time.perf_counter() - start)


def sim(binary: str, scenario: str, skill: str, games: int, threads: int = 1) -> float:
    """Real orders a second, counting the whole run of the command."""
    flags = {"games": games, "threads": threads, "union": skill, "confederate": skill}
    command = [binary, "sim", scenario, "--json"]
    command += [f"--{name}={value}" for name, value in flags.items()]
    start = time.perf_counter()
    result = subprocess.run(command, check=True, capture_output=True)
    return int(json.loads(result.stdout)["orders"]) / (time.perf_counter() - start)


def main(binary: str) -> None:
    yardstick = chess()
    print(f"chess: {yardstick:,.0f} actions a second")
    with tempfile.TemporaryDirectory() as folder:
        small, large = Path(folder, "small.toml"), Path(folder, "large.toml")
        for path, units in [(small, 20), (large, 200)]:
            generate = [binary, "generate", f"--units={units}"]
            path.write_bytes(subprocess.check_output(generate))
        for skill, games in [("recruit", 1500), ("veteran", 300)]:
            one = sim(binary, "change-of-base", skill, games)
            two = sim(binary, "change-of-base", skill, games * 2, threads=2)
            usual = sim(binary, str(small), skill, games // 2)
            tenfold = sim(binary, str(large), skill, games // 75)
            print(
                f"{skill}: {one:,.0f} orders a second, "
                f"{one / yardstick:.2f} times chess; "
                f"two threads {two / one:.2f} times one; "
                f"ten times the size costs {usual / tenfold:.2f} times as much an order"
            )


if __name__ == "__main__":
    main(sys.argv[1])
