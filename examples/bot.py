"""A commander in Python. Its units make for the way out, and the pursuer's attack too.

skedaddle sim falling-waters --games 10 --union "run:python3 examples/bot.py"
"""

import json
import sys
from typing import Any


def distances(start: dict[str, Any]) -> dict[str, int]:
    """The marching points from each hex to the withdrawing side's way out."""
    sites = sorted(start["sites"], key=lambda site: site["kind"] != "port")
    goals = start["exits"][start["withdrawing"]] or (sites[0]["hexes"] if sites else [])
    far, queue = dict.fromkeys(goals, 0), list(goals)
    for here in queue:
        for step in start["hexes"][here]["steps"]:
            if far[here] + step["cost"] < far.get(step["to"], sys.maxsize):
                far[step["to"]] = far[here] + step["cost"]
                queue.append(step["to"])
    return far


def choose(position: dict[str, Any], far: dict[str, int], withdraws: bool) -> str:
    orders: list[str] = position["choices"]["orders"]
    units = {unit["id"]: unit for unit in position["units"]}
    for order in orders:
        verb, who = (order.split() + [""])[:2]
        leaves = verb in ("exit", "embark") and units[who]["status"] != "queued"
        fights = verb == "bombard" or (verb == "attack" and "," in who)
        if leaves if withdraws else fights:
            return order
    for who, hexes in position["choices"]["marches"].items():
        best = min(hexes, key=lambda to: far.get(to, sys.maxsize))
        nearer = far.get(best, sys.maxsize) < far.get(units[who]["hex"], 0)
        if nearer and units[who]["status"] != "queued":
            return f"march {who} {best}"
    return orders[0]  # The default: `end`, or the rulebook's answer to a decision.


def main() -> None:
    for line in sys.stdin.buffer:
        message = json.loads(line)
        if message["type"] == "start":
            far = distances(message)
            withdraws = message["side"] == message["withdrawing"]
        elif message["type"] == "position":
            reply = {"order": choose(message, far, withdraws), "stay": True}
            print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    main()
