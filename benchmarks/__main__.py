"""Run benchmarks and print Markdown tables: `python -m benchmarks [NAME[:LAB,LAB] ...]`."""

import argparse
import os
from importlib import import_module

NAMES = ("interactions", "frames", "crowd", "uploads", "cold_start", "solvers", "dichotomies")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=NAMES, help=", ".join(NAMES))
    names = parser.parse_args().names
    # One thread for us and for every peer. It must be set before NumPy loads.
    os.environ |= {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1"}
    for request in names:
        name, _, labs = request.partition(":")
        run = import_module(f"benchmarks.{name}").run
        print(f"\n### {name}\n\n| what | ours | baseline | ratio | target |\n" + "| --- " * 5 + "|")
        for row in run(labs.split(",")) if labs else run():
            target = row.target + (", **missed**" if row.met is False else "")
            print(
                f"| {row.what} | {row.ours} | {row.baseline} | {row.figure} | {target} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
