"""Compares random masked play in Skedaddle's environments with PettingZoo's chess.

pip install ./crates/python chess pygame-ce
python benches/environments.py
"""

import random
import statistics
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import skedaddle
from pettingzoo.classic import chess_v6

ROUNDS = 5
SECONDS = 2


def aec(env: Any) -> float:
    """Steps a second, with an observation at each, as in PettingZoo's own benchmark."""
    steps, start = 0, time.perf_counter()
    while time.perf_counter() - start < SECONDS:
        env.reset(seed=steps)
        for _ in env.agent_iter():
            seen, _, ended, cut_short, _ = env.last()
            if ended or cut_short:
                break
            env.step(random.choice(np.flatnonzero(seen["action_mask"]).tolist()))
            steps += 1
    return steps / (time.perf_counter() - start)


def batched(env: skedaddle.BatchEnv) -> float:
    """The same for the agent's side alone. The recruit's orders are played too, and not counted."""
    rng = np.random.default_rng(1)
    seen, _ = env.reset(seed=1)
    steps, start = 0, time.perf_counter()
    while time.perf_counter() - start < SECONDS:
        games, actions = np.nonzero(seen["action_mask"])
        counts = np.bincount(games)
        seen, *_ = env.step(actions[counts.cumsum() - 1 - rng.integers(counts)])
        steps += env.num_envs
    return steps / (time.perf_counter() - start)


def main() -> None:
    trials: dict[str, Callable[[], float]] = {"chess": partial(aec, chess_v6.env())}
    trials["chess, unwrapped"] = partial(aec, chess_v6.raw_env())
    trials |= {name: partial(aec, skedaddle.env(name)) for name in skedaddle.scenarios()}
    trials["balls-bluff, 64 at once"] = partial(batched, skedaddle.BatchEnv("balls-bluff", 64))
    rounds = [{name: trial() for name, trial in trials.items()} for _ in range(ROUNDS)]
    median = {name: statistics.median(each[name] for each in rounds) for name in trials}
    for name, rate in median.items():
        print(f"{name:<24}{rate:>9,.0f} steps a second, {rate / median['chess']:5.1f} times chess")


if __name__ == "__main__":
    main()
