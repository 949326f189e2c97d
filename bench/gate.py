#!/usr/bin/env python3
"""Times the gate, the history and the quantizer study at their defaults, on a copy of the built-in suite in git."""

import argparse
import json
import shutil
import statistics
import tempfile
import time
from collections import Counter
from pathlib import Path

from harness import ROOT, TOONBENCH, Json, print_heading, print_row, run


def timed(folder: Path, *arguments: str | Path) -> tuple[float, Json]:
    start = time.perf_counter()
    run([TOONBENCH, *arguments, "--out", folder / "reports"], allowed=(0, 1, 3))
    return time.perf_counter() - start, json.loads((folder / "reports/results.json").read_text())


def commit(folder: Path, subject: str) -> None:
    git: list[str | Path] = ["git", "-C", folder, "-c", "user.name=bench", "-c", "user.email=bench@example.org"]
    run([*git, "add", "shaders", "references"], allowed=[0])
    run([*git, "commit", "-qm", subject], allowed=[0])


def tally(results: Json) -> str:
    verdicts = Counter("identical" if each["identical"] else each["verdict"] for each in (case["against"] for case in results["cases"]))
    return ", ".join(f"{count} {verdict}" for verdict, count in verdicts.items())


def with_work(source: str, turns: int) -> str:
    """Adds sines that leave the picture as it is."""
    work = f"for (int i = 0; i < {turns}; ++i) fragColor.r += 1e-9 * sin(fragColor.r + gl_FragCoord.x);"
    return source.rstrip().removesuffix("}") + f"\n{work}\n}}\n"


def gates(folder: Path) -> None:
    shaders = folder / "shaders"
    for file in shaders.rglob("*.frag"):
        file.write_text("// Only a comment.\n" + file.read_text())
    turns = [(timed(folder, "check", shaders), timed(folder, "bench", shaders, "--against", "HEAD")) for _ in range(4)][1:]
    check, gate = (statistics.median(turn[side][0] for turn in turns) for side in (0, 1))
    print_row("comments changed everywhere", f"{gate:.2f} s", f"{tally(turns[0][1][1])}; {gate / check:.2f} times a check's time")

    # One gets slower, one a little slower, and one is rewritten to the same work.
    for name, extra in (("gooch.frag", 3), ("mtoon.frag", 1)):
        (shaders / name).write_text(with_work((shaders / name).read_text(), extra))
    (shaders / "hatching.frag").write_text((shaders / "hatching.frag").read_text().replace("void main() {", "void main() {\n    ;"))
    for seed in "123":
        seconds, results = timed(folder, "bench", shaders, "--against", "HEAD", "--seed", seed)
        print_row("three shaders changed, on six meshes", f"{seconds:.1f} s", tally(results))


def history(folder: Path) -> None:
    """Every commit changes the shader's constants. Two make more columns of the frame take a longer loop."""
    shader = """in vec3 worldNormal;
out vec4 color;
void main() {{
    float h = normalize(worldNormal).x * 0.5 + 0.5;
    for (int i = 0; i < (gl_FragCoord.x < {columns}.0 ? 12 : 4); ++i)
        h += {step}e-7 * sin(h);
    color = vec4(vec3(floor(h * 3.0) / 3.0), 1.0);
}}
"""
    suite = folder / "shaders/drift.toml"
    suite.write_text("meshes = ['sphere']\n[variants.toon]\nfragment = 'drift.frag'\n")
    for number in range(31):
        suite.with_suffix(".frag").write_text(shader.format(columns=1 if number < 9 else 105 if number < 22 else 160, step=number + 1))
        commit(folder, f"commit {number}")
    for seed in "123":
        seconds, results = timed(folder, "history", suite, "--range", "HEAD~30..HEAD", "--seed", seed)
        named = [
            f"{each['subject']} {step['verdict']} {step['ratio'] - 1:+.1%}"
            for each in results["history"] for step in each["steps"] if step["verdict"] != "same"
        ]
        print_row("history of 30 commits; 9 and 22 cost", f"{seconds:.1f} s", f"{', '.join(named)}; drift {results['cases'][0]['drift']['ratio'] - 1:+.1%}")


def quantizers(folder: Path, runs: int) -> None:
    answers: Counter[str] = Counter()
    times = []
    for seed in range(runs):
        seconds, results = timed(folder, "bench", "quantizers", "--seed", str(seed))
        times.append(seconds)
        standings = [(case["id"].split("/")[0], case["finding"]["standing"]) for case in results["cases"] if "finding" in case]
        answers[" ".join(name + "?" * (standing == "unsettled") for name, standing in standings if standing != "dearer")] += 1
    for answer, count in answers.most_common():
        print_row(f"quantizers, {count} of {runs} runs", f"at most {max(times):.1f} s", answer)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--study-runs", type=int, default=10)
    runs = parser.parse_args().study_runs
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        for name in ("shaders", "references"):
            shutil.copytree(ROOT / name, folder / name)
        run(["git", "init", "-q", folder], allowed=[0])
        commit(folder, "The built-in suite")
        print_heading("work", "time", "answer")
        gates(folder)
        history(folder)
        quantizers(folder, runs)


if __name__ == "__main__":
    main()
