#!/usr/bin/env python3
"""Times `cost` on all nine GPUs, cold and warm, and prints the manual's table of quantizers."""

import os
import tempfile
import time
from pathlib import Path

from harness import TOONBENCH, Json, cases_in, print_heading, print_row, run

LEVELS = (2, 4, 8, 16)


def measure(case: Json, gpu: str) -> str:
    fragment = case["passes"][0]["cost"][gpu]["fragment"]
    return f"{fragment['cycles']:.2f}" if "cycles" in fragment else str(fragment["instructions"])


def print_quantizers(cases: dict[str, Json]) -> None:
    gpus = list(next(iter(cases.values()))["passes"][0]["cost"])
    print_heading("method", "levels", *(f"`{gpu}`" for gpu in gpus))
    rows: dict[tuple[str, ...], list[str]] = {}
    for case in cases.values():
        if int(levels := case["point"]["LEVELS"]) in LEVELS:
            rows.setdefault((case["variant"], *(measure(case, gpu) for gpu in gpus)), []).append(levels)
    for (method, *figures), alike in rows.items():
        print_row(f"`{method}`", "any" if len(alike) == len(LEVELS) else ", ".join(alike), *figures)


def main() -> None:
    run([TOONBENCH, "fetch-compilers"], allowed=[0])
    fetched = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "toonbench/compilers"
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "toonbench").mkdir()
        (folder / "toonbench/compilers").symlink_to(fetched)
        print_heading("suite", "cold", "nothing changed")
        for suite in ("builtin", "outlines", "quantizers"):
            seconds = []
            for _ in range(2):
                start = time.perf_counter()
                run([TOONBENCH, "cost", suite, "--out", folder / "report"], {"XDG_CACHE_HOME": scratch}, allowed=[0])
                seconds.append(f"{time.perf_counter() - start:.2f} s")
            print_row(f"`{suite}`", *seconds)
        print_quantizers(cases_in(folder / "report"))


if __name__ == "__main__":
    main()
