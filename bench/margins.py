#!/usr/bin/env python3
"""Measures how far driver noise stays below the comparison's limit, and how far regressions go past it.

Each pair is `same` or `changed` by construction. A score above 1 fails.
"""

import argparse
import tempfile
from collections import Counter
from pathlib import Path

from harness import ROOT, SHADERS, TOONBENCH, Json, cases_in, print_heading, print_row, run

BASE = {
    "featherScale": 1.0, "edgeShift": 0.0, "tint": 0.0, "highlight": 1.0, "shininess": 48.0, "rim": 0.0,
    "speck": 0.0, "blue": 1.0, "gain": 1.0, "outline": 3.0, "jitter": 0.0,
}
# With the cause that is right for each. Any may also go unnamed.
EDITS = {
    "band colour + 4/255": ({"tint": 4 / 255}, "colour"),
    "blue + 10%": ({"blue": 1.1}, "colour"),
    "all 5% darker": ({"gain": 0.95}, "colour"),
    "band edges moved 1 px": ({"edgeShift": 1.0}, "moved"),
    "band edges moved 5 px": ({"edgeShift": 5.0}, "moved"),
    "outline 1 px wider": ({"outline": 4.0}, "moved"),
    "feather halved": ({"featherScale": 0.5}, "sharper"),
    "highlight lost": ({"highlight": 0.0}, "lost"),
    "highlight resized": ({"shininess": 32.0}, "moved"),
    "rim of 8/255": ({"rim": 8 / 255}, "added"),
    "4x4 speck": ({"speck": 0.5}, "added"),
}
TILES = f'file = "{SHADERS}/textures/tiles.png", wrap = "repeat"'
LOOKS = {
    "hard": (0.0, '"white"'),
    "soft": (0.04, '"white"'),
    "smooth": (0.3, '"white"'),
    "nearest": (0.0, f'{{ {TILES}, filter = "nearest" }}'),
    "mipmap": (0.04, f'{{ {TILES}, filter = "mipmap" }}'),
}
# An edit that touches fewer pixels than a speck has missed this mesh, as a highlight misses a cube.
FEWEST_PIXELS = 16


def write_suite(folder: Path, changes: dict[str, float]) -> Path:
    values = BASE | changes
    outline, jitter = values.pop("outline"), values.pop("jitter")
    text = f"""
background = "#DDE3EA"
meshes = ["sphere", "torus", "knot", "cube", "teapot", "dense", {{ mesh = "figure", animation = "Walk" }}]
include = ["{SHADERS}"]
light.direction = [-0.7, 0.9, 0.5]
model.rotate = [8, 13, 5]
sweep = {{ size = [[256, 256], [640, 480], [1920, 1080]], samples = [1, 4] }}
"""
    for name, (feather, albedo) in LOOKS.items():
        dials = ", ".join(f"{key} = {value}" for key, value in values.items())
        text += f"""
[variants.{name}]
vertex = "{ROOT}/bench/margins/scene.vert"
uniforms = {{ {dials}, feather = {feather}, albedo = {albedo}, jitter = [{jitter}, {-jitter}], inkColor = "#1B1630" }}
passes = [
    {{ fragment = "{ROOT}/bench/margins/scene.frag", uniforms.width = 0 }},
    {{ fragment = "{SHADERS}/ink.frag", cull = "front", uniforms.width = {outline} }},
]
"""
    (folder / "suite.toml").write_text(text)
    return folder / "suite.toml"


def check(folder: Path, changes: dict[str, float], environment: dict[str, str]) -> list[Json]:
    run([TOONBENCH, "check", write_suite(folder, changes), "--out", folder / "out"], environment)
    cases = cases_in(folder / "out").values()
    if errors := [case["message"] for case in cases if case["status"] == "error"]:
        raise RuntimeError(errors[0])
    return [case for case in cases if case["status"] != "skipped"]


def report(name: str, cases: list[Json], truth: str, *more: str) -> int:
    ordered = sorted(cases, key=lambda case: float(case["comparison"]["score"]), reverse=truth == "pass")
    wrong = sum(1 for case in cases if case["status"] != truth)
    scores = [f"{ordered[index]['comparison']['score']:.2f}" for index in (0, len(ordered) // 2)]
    print_row(name, len(cases), wrong, *scores, ordered[0]["id"], *more)
    return wrong


def report_edit(name: str, cases: list[Json], cause: str) -> tuple[int, Counter[str]]:
    # Smooth shading has no band edges to move.
    cases = [case for case in cases if case["comparison"]["differing_pixels"] >= FEWEST_PIXELS
             and not (case["variant"] == "smooth" and name.startswith("band edges"))]
    named = Counter({cause: "right", "unnamed": "unnamed"}.get(case.get("change", "unnamed"), "wrong") for case in cases if case["status"] == "fail")
    return report(name, cases, "fail", "{right}, {unnamed}, {wrong}".format_map(named)), named


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("drivers", nargs="*", metavar="NAME:VAR=VALUE,...", help="further drivers, by environment")
    drivers: dict[str, dict[str, str]] = {"default": {}}
    for text in parser.parse_args().drivers:
        name, settings = text.split(":", 1)
        drivers[name] = dict(setting.split("=", 1) for setting in settings.split(","))

    wrong = 0
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        run([TOONBENCH, "accept", write_suite(folder, {})], allowed=[0])
        print_heading("same", "pairs", "false alarms", "highest score", "median", "closest case")
        for name, environment in drivers.items():
            if environment:
                wrong += report(name, check(folder, {}, environment), "pass")
            wrong += report(f"{name}, vertices moved 1/16 px", check(folder, {"jitter": 1 / 16}, environment), "pass")
        print_heading("changed", "pairs", "missed", "lowest score", "median", "closest case", "cause right, unnamed, wrong")
        causes: Counter[str] = Counter()
        for name, (changes, cause) in EDITS.items():
            missed, named = report_edit(name, check(folder, changes, {}), cause)
            wrong += missed
            causes += named
    print(f"\nCauses: {causes['right']} right, {causes['unnamed']} unnamed, {causes['wrong']} wrong.")
    return int(wrong > 0)


if __name__ == "__main__":
    raise SystemExit(main())
