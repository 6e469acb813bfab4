"""Runs `skedaddle sweep` or `sim` in shards on a Dask cluster, and merges them.

    pip install 'dask[distributed]'
    python examples/dask_sweep.py -- sweep change-of-base --vary retreat.loss_step=200,500

Each worker needs the headless binary, and any scenario file, at the same path.
What is printed is exactly what the command alone would print.
"""

import argparse
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from dask.distributed import Client, LocalCluster, as_completed


def play(binary: str, command: list[str], shard: str, has_rows: bool) -> dict[str, bytes]:
    """Plays one shard, and gives its files by their endings. Playing it twice does no harm."""
    with tempfile.TemporaryDirectory() as folder:
        state = Path(folder, "shard.state")
        flags = ["--threads=1", f"--shard={shard}", f"--state={state}"]
        flags += [f"--csv={state.with_suffix('.csv')}"] * has_rows
        done = subprocess.run([binary, *command, *flags], capture_output=True)
        if done.returncode != 0:
            cause = done.stderr.decode(errors="replace").strip()
            raise RuntimeError(cause or f"shard {shard} ended with status {done.returncode}")
        return {path.suffix: path.read_bytes() for path in Path(folder).iterdir()}


def arguments() -> argparse.Namespace:
    # These are for the whole run, and not for a shard, on whichever side of -- they are given.
    whole = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    whole.add_argument("--report", metavar="FILE", help="also write the HTML report")
    whole.add_argument("--csv", metavar="FILE", help="also write a row for each game")
    whole.add_argument("--json", action="store_true")
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter, parents=[whole]
    )
    parser.add_argument("--scheduler", help="its address; without one, a local cluster")
    parser.add_argument("--binary", default="skedaddle")
    parser.add_argument("--shards", type=int, default=16)
    parser.add_argument("command", nargs="+", help="after --, what follows `skedaddle`")
    args = parser.parse_args()
    _, args.command = whole.parse_known_args(args.command, args)
    for flag in {word.split("=")[0] for word in args.command} & {"--shard", "--state", "--threads"}:
        parser.error(f"leave out {flag}, which this program sets for each shard")
    return args


def main() -> int:
    args = arguments()
    with ExitStack() as stack:
        where = args.scheduler or stack.enter_context(
            LocalCluster(host="127.0.0.1", dashboard_address=None, threads_per_worker=1)
        )
        client = stack.enter_context(Client(where))
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        shards = [f"{number + 1}/{args.shards}" for number in range(args.shards)]
        # Dask gives the shards of a worker that dies to the others.
        futures = [
            client.submit(
                play, args.binary, args.command, shard, bool(args.csv), retries=2, pure=False
            )
            for shard in shards
        ]
        for done, future in enumerate(as_completed(futures), 1):
            for ending, contents in future.result().items():
                (folder / f"{done}{ending}").write_bytes(contents)
            print(f"{done} of {args.shards} shards", file=sys.stderr)
        merge = [args.binary, "merge", *map(str, folder.glob("*.state"))]
        merge += [f"--csv={args.csv}"] * bool(args.csv)
        merge += ["--json"] * args.json + [f"--report={args.report}"] * bool(args.report)
        return subprocess.run(merge).returncode


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (OSError, RuntimeError) as error:
        sys.exit(str(error))
