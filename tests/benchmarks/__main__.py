"""`python -m tests.benchmarks [NAME...]` prints one Markdown table; a missed target fails it."""

import argparse
import importlib
import os
import pkgutil
import secrets
import sys
from pathlib import Path

COLUMNS = ["what", "on", "ours", "peer", "ratio", "target", "result"]


def main():
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"  # it would land in the table
    modules = {module.name for module in pkgutil.iter_modules([str(Path(__file__).parent)])}
    known = sorted(modules - {"__main__", "harness"})
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks")
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of: {', '.join(known)}")
    parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6))
    options = parser.parse_args()
    if unknown := set(options.names) - set(known):
        parser.error(f"there is no benchmark named {min(unknown)}; use {', '.join(known)}")
    print(f"Seed {options.seed}\n")
    print_row(COLUMNS)
    print_row(["---"] * len(COLUMNS))
    missed = False
    for name in options.names or known:
        for row in importlib.import_module(f"tests.benchmarks.{name}").run(options.seed):
            print_row(row.format_cells())
            missed |= row.is_target_met is not None and not row.is_target_met
    return int(missed)


def print_row(cells):
    print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    sys.exit(main())
