#!/usr/bin/python3
"""Measures the browser device: its timer, its gate, and its speed beside Playwright.

Needs Debian's python3-selenium, and `npm install @playwright/test pixelmatch pngjs` in the folder given as --peers.
"""

import argparse
import json
import os
import re
import runpy
import shutil
import statistics
import subprocess
import tempfile
import time
from collections import Counter
from pathlib import Path
from typing import Any

from commands import check_of, process, side_by_side, write_suite
from harness import ROOT, TOONBENCH, cases_in, print_heading, print_row, run

# The tests' way to start a browser.
open_chromium = runpy.run_path(str(ROOT / "tests/support/project.py"))["open_chromium"]

SCRIPTS = Path(__file__).with_suffix("")
BACK_ENDS = {
    "gl": ["--use-angle=gl-egl", "--enable-gpu", "--ignore-gpu-blocklist"],
    "swiftshader": ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"],
}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
SINES = """out vec4 color;
void main() {{
    float h = gl_FragCoord.x / 512.0;
    for (int i = 0; i < (gl_FragCoord.y < {rows}.0 ? 2 * {turns} : {turns}); ++i) h += 0.01 * sin(h + gl_FragCoord.y);
    color = vec4(vec3(h), 1.0);
}}
"""


def write_sines(folder: Path, turns: int, rows: int = 0) -> Path:
    """The first rows take twice the turns."""
    folder.mkdir(exist_ok=True)
    (folder / "sines.frag").write_text(SINES.format(turns=turns, rows=rows))
    (folder / "suite.toml").write_text('meshes = ["cube"]\n[[variants.sines.passes]]\nfragment = "sines.frag"\ndraw = "fullscreen"\n')
    return folder


def visit(back_end: str, scripts: list[str], *arguments: str | Path) -> Any:
    """Runs a command on a Chromium in which these scripts ran first, and returns what they left in `readings`."""
    command: list[str | Path] = [TOONBENCH, *arguments, "--device", "browser"]
    with open_chromium(*(flag.removeprefix("--") for flag in BACK_ENDS[back_end])) as browser:
        for script in scripts:
            browser.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": script})
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as tool:
            assert tool.stderr
            browser.get(next(link[0] for line in tool.stderr if (link := re.search(r"http://\S+", line))))
            tool.stderr.read()
        return browser.execute_script("return globalThis.readings")


def conditions() -> dict[str, list[str]]:
    hide, coarsen = ((ROOT / "tests/device" / name).read_text() for name in ("no_timer_query.js", "coarse_clock.js"))
    return {"as it is": [], "query hidden": [hide], "query hidden, 1 ms clock": [hide, coarsen]}


def timer(folder: Path) -> None:
    print_heading("back end", "browser", "timer", "frame, ms", "over a fenced wall clock", "over that less its fence")
    for back_end, all_turns in (("gl", (3, 8, 32)), ("swiftshader", (0, 8))):
        for name, scripts in conditions().items():
            frames, ratios, net = [], [], []
            for turns in all_turns:
                suite = write_sines(folder / "timer", turns)
                witness = f"globalThis.shader = {json.dumps((suite / 'sines.frag').read_text())};" + (SCRIPTS / "witness.js").read_text()
                fenced = visit(back_end, [witness, *scripts], "bench", suite, "--out", suite / "out", "--budget", "10")
                results = json.loads((suite / "out/results.json").read_text())
                frames.append(results["cases"][0]["time_ns"]["median"] / 1e6)
                ratios.append(frames[-1] / statistics.median(frame for frame, _ in fenced))
                net.append(frames[-1] / statistics.median(frame - fence for frame, fence in fenced))
            print_row(back_end, name, results["timer"]["method"], *(", ".join(f"{x:.2f}" for x in row) for row in (frames, ratios, net)))


def gate(folder: Path, runs: int) -> None:
    """Each side is a program of its own. The slowdown is set by rows, and measured over all runs."""
    print_heading("browser", "change", "measured", "verdicts", "median time")
    before = write_sines(folder / "before", 8, 1)
    for name, scripts in conditions().items():
        for change, rows in (("none", 2), ("slower", 68)):
            after = write_sines(folder / "after", 8, rows)
            verdicts, times = [], []
            for seed in range(runs):
                arguments: list[str | Path] = ["bench", after, "--against", before, "--seed", str(seed), "--out", after / "out"]
                start = time.perf_counter()
                if scripts:
                    visit("gl", scripts, *arguments)
                else:
                    run([TOONBENCH, *arguments, "--device", "chromium"], allowed=(0, 1, 3))
                times.append(time.perf_counter() - start)
                verdicts.append(cases_in(after / "out")["sines/cube"]["against"])
            tally = ", ".join(f"{count} {verdict}" for verdict, count in Counter(each["verdict"] for each in verdicts).items())
            measured = statistics.median(each["ratio"] for each in verdicts) - 1
            print_row(name, change, f"{measured:+.1%}", tally, f"{statistics.median(times):.1f} s")


def speed(folder: Path, peers: Path) -> None:
    hundred = write_suite(folder / "hundred", 25, '"sphere", "torus", "knot", "cube"')
    project = shutil.copytree(SCRIPTS / "playwright", folder / "playwright")
    (project / "node_modules").symlink_to(peers / "node_modules")
    os.environ["LAUNCH"] = json.dumps({"executablePath": shutil.which("chromium"), "args": QUIET + BACK_ENDS["gl"]})
    node = shutil.which("node") or "node"
    tests: list[str | Path] = [node, project / "node_modules/@playwright/test/cli.js", "test", "--config", project]
    run([*tests, "--update-snapshots"])
    run([node, project / "one_page.mjs", "accept"], allowed=[0])
    ours, runner, script = side_by_side(
        process(*check_of(hundred), "--device", "chromium"), process(*tests), process(node, project / "one_page.mjs"), repeats=3
    )
    print_heading("100 cases", "seconds", "over toonbench")
    for name, taken in (("check --device chromium", ours), ("Playwright Test", runner), ("a Playwright script on one page", script)):
        print_row(name, f"{taken / 1e3:.1f}", f"{taken / ours:.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="+", choices=["timer", "gate", "speed"])
    parser.add_argument("--peers", type=Path, default=Path())
    parser.add_argument("--runs", type=int, default=20)
    options = parser.parse_args()
    os.environ["EGL_PLATFORM"] = "surfaceless"
    with tempfile.TemporaryDirectory() as scratch:
        if "timer" in options.parts:
            timer(Path(scratch))
        if "gate" in options.parts:
            gate(Path(scratch), options.runs)
        if "speed" in options.parts:
            speed(Path(scratch), options.peers.resolve())


if __name__ == "__main__":
    main()
