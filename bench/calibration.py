#!/usr/bin/env python3
"""Measures the gate's errors and its time, idle and beside a bursty load, with cold shader caches.

The slowed shader's extra work is tuned until long paired runs put it at 5%. With --previous, an earlier release takes
its turn at the same cases, with the second a case that it needs.
"""

import argparse
import multiprocessing
import random
import statistics
import tempfile
import time
from pathlib import Path

from harness import TOONBENCH, Json, cases_in, print_heading, print_row, run

CASES = 10
COLD = {"MESA_SHADER_CACHE_DISABLE": "true"}
SHADER = """in vec3 worldNormal;
uniform vec3 lightDirection;
uniform float slowColumns;
out vec4 color;
void main() {
    float h = dot(normalize(worldNormal), lightDirection) * 0.5 + 0.5;
    int turns = gl_FragCoord.x < slowColumns ? 12 : 4;
    for (int i = 0; i < turns; ++i)
        h += NUDGE;
    color = vec4(vec3(floor(h * 3.0) / 3.0), 1.0);
}
"""


def burst_forever(seed: int) -> None:
    chance = random.Random(seed)
    while True:
        until = time.perf_counter() + chance.uniform(0.05, 0.6)
        while time.perf_counter() < until:
            pass
        time.sleep(chance.uniform(0.05, 0.6))


def write_suite(folder: Path, name: str, slow_columns: float) -> Path:
    (folder / "toon.frag").write_text(SHADER)
    # Each case of each version is a program of its own, as real ones are. Swapped operands move the fingerprint alone.
    nudge = "float(N + 1) * 1e-6 * sin(h)" if name == "base" else "sin(h) * (float(N + 1) * 1e-6)"
    (folder / f"{name}.toml").write_text(
        f"meshes = ['sphere']\nsweep.defines.N = {list(range(CASES))}\n[variants.toon]\nfragment = 'toon.frag'\n"
        f"defines.NUDGE = '{nudge}'\nuniforms.slowColumns = {slow_columns}"
    )
    return folder / f"{name}.toml"


def gate(suite: Path, base: Path, seed: int, *options: str, program: Path = TOONBENCH) -> list[Json]:
    out = suite.parent / f"out-{program.parent.name}"
    start = time.perf_counter()
    run([program, "bench", suite, "--against", base, "--seed", str(seed), "--out", out, *options], COLD, allowed=(0, 1, 3))
    cases = cases_in(out).values()
    return [case["against"] | {"seconds": (time.perf_counter() - start) / len(cases)} for case in cases]


def true_ratio(slow: Path, base: Path) -> float:
    """From a ranking, which has no stake in the gate's limits."""
    options = ["--filter", "*=[0-3]/*", "--budget", "8"]
    out = slow.parent / "tuning"
    both = slow.with_name("both.toml")
    both.write_text(base.read_text() + "\n" + slow.read_text().split("\n", 2)[2].replace("variants.toon", "variants.slow"))
    run([TOONBENCH, "bench", both, "--out", out, *options], COLD)
    cases = cases_in(out)
    pairs = [zip(cases[f"slow@N={n}/sphere"]["samples_ns"], cases[f"toon@N={n}/sphere"]["samples_ns"]) for n in range(4)]
    return float(statistics.median(a / b for pair in pairs for a, b in pair))


def tune_slowdown(folder: Path, base: Path) -> tuple[Path, float]:
    columns = 100.0
    for _ in range(8):
        slow = write_suite(folder, "slow", columns)
        ratio = true_ratio(slow, base)
        if 1.05 <= ratio < 1.056:
            break
        # The sphere starts at about column 38.
        columns = 38 + (columns - 38) * (0.053 / max(ratio - 1, 0.01)) ** 0.7
    return slow, ratio


def count(cases: list[Json], *verdicts: str) -> str:
    return f"{sum(case['verdict'] in verdicts for case in cases)} of {len(cases)}"


def seconds(cases: list[Json]) -> str:
    return f"{statistics.mean(case['seconds'] for case in cases):.2f} s"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=100, help="slowed cases; there are twice as many rewritten ones")
    parser.add_argument("--previous", type=Path, help="the toonbench program of an earlier release")
    parser.add_argument("--neighbours", type=int, nargs="+", default=[0, 2])
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        base, twin = write_suite(folder, "base", 0), write_suite(folder, "twin", 0)
        slow, ratio = tune_slowdown(folder, base)
        print(f"The slowed shader takes {ratio:.3f} times as long. Each run has {CASES} cases.")
        print_heading("neighbours", "program", "false alarms", "slowdowns caught", "undecided", "a rewritten case", "a slowed case")
        for neighbours in arguments.neighbours:
            load = [multiprocessing.Process(target=burst_forever, args=[seed], daemon=True) for seed in range(neighbours)]
            for neighbour in load:
                neighbour.start()
            same, slowed, earlier = [], [], []
            for seed in range(arguments.trials // CASES):
                same += gate(twin, base, 2 * seed) + gate(twin, base, 2 * seed + 1)
                slowed += gate(slow, base, seed)
                if arguments.previous:
                    earlier += gate(slow, base, seed, "--budget", str(CASES), program=arguments.previous)
            for neighbour in load:
                neighbour.terminate()
            undecided = count(same + slowed, "inconclusive")
            print_row(neighbours, "this", count(same, "slower", "faster"), count(slowed, "slower"), undecided, seconds(same), seconds(slowed))
            if earlier:
                print_row(neighbours, "previous", "", count(earlier, "slower"), count(earlier, "inconclusive"), "", seconds(earlier))


if __name__ == "__main__":
    main()
