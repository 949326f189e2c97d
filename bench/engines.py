#!/usr/bin/python3
"""Compares toonbench's pictures with those of three.js itself, in Chromium.

Needs Debian's python3-selenium and assimp-testmodels. In the folder given as --peers:
npm install three @pixiv/three-vrm three-custom-shader-material three-r88@npm:three@0.88 three-r128@npm:three@0.128 ...
"""

import argparse
import base64
import functools
import http.server
import itertools
import json
import math
import runpy
import shutil
import subprocess
import threading
from collections.abc import Iterator
from pathlib import Path

from harness import ROOT, TOONBENCH, Json, print_heading, print_row, run

open_chromium = runpy.run_path(str(ROOT / "tests/support/project.py"))["open_chromium"]

Scene = tuple[str, Json, Json]
STAGE: Json = {
    "size": [384, 384], "background": "#000000", "fit": False,
    "camera": {"position": [0.8, 1.4, 2.8], "target": [0, 0, 0], "clip": [0.1, 100]},
    "light": {"direction": [1, 1.2, 0.6], "ambient": [0.1, 0.1, 0.2]},
}
LAMPS = [{"type": "point", "position": [-1, 1, 1.5], "color": [0.9, 0.2, 0], "range": 6},
         {"type": "spot", "position": [0, 2.5, 1], "target": [0.3, 0, 0], "angle": 20, "penumbra": 0.3, "color": [0, 0.6, 0.9]},
         {"type": "directional", "direction": [-1, -0.2, 0], "color": [0.1, 0.3, 0.1]}]


def write_torus(folder: Path) -> Json:
    """As an OBJ for toonbench, and as arrays for versions of three whose loaders are no modules."""
    arrays: dict[str, list[float]] = {"position": [], "normal": [], "uv": []}
    text = ""
    for i, j, (di, dj) in itertools.product(range(48), range(24), [(0, 0), (0, 1), (1, 0), (1, 0), (0, 1), (1, 1)]):
        u, v = (i + di) / 48, (j + dj) / 24
        around = [math.cos(2 * math.pi * u), 0, math.sin(2 * math.pi * u)]
        normal = [math.cos(2 * math.pi * v) * each + (axis == 1) * math.sin(2 * math.pi * v) for axis, each in enumerate(around)]
        for name, word, values in ("position", "v", [0.7 * a + 0.35 * n for a, n in zip(around, normal)]), ("normal", "vn", normal), ("uv", "vt", [u, v]):
            arrays[name] += values
            text += f"{word} {' '.join(f'{value:.9f}' for value in values)}\n"
    text += "".join("f " + " ".join(f"{n}/{n}/{n}" for n in range(first, first + 3)) + "\n" for first in range(1, 48 * 24 * 6, 3))
    (folder / "torus.obj").write_text(text)
    return {"mesh": "torus.obj", "arrays": arrays}


def versions(folder: Path) -> Iterator[Scene]:
    torus = write_torus(folder)
    shader: Json = {"vertex": "engines/toon.vert", "fragment": "engines/toon.frag", "uniforms": {"albedo": {"srgb": "#F5A45D"}}}
    shadow: Json = {"light": {"direction": [1, 0.45, 0.3], "ambient": [0.1, 0.1, 0.2], "shadow": {"size": 1024, "distance": 4, "extent": 1.5, "bias": -0.00002}}}
    colour: Json = {"uniforms": {"color": {"srgb": "#F5A45D"}}}
    stagings: dict[str, Json] = {"": {}, "-lamps": {"lights": LAMPS}, "-shadow": shadow}
    materials: dict[str, Json] = {"shader": shader, "shader-reinhard": shader | {"tone_mapping": "reinhard", "exposure": 2},
                 **{f"{name}{more}": colour | {"builtin": f"Mesh{name}Material"} | keys for name in ("Toon", "Lambert", "Phong", "Standard")
                    for more, keys in stagings.items()}}
    for three in sorted((folder / "node_modules").glob("three-r*")) + [folder / "node_modules/three"]:
        for name, keys in materials.items():
            yield f"{three.name}-{name}", keys | {"dialect": "threejs", "include": [f"node_modules/{three.name}"]}, torus
    newest: Json = {"dialect": "threejs", "include": ["node_modules/three"], "builtin": "MeshToonMaterial"}
    yield "custom-material", newest | {"vertex": "engines/custom.vert", "fragment": "engines/custom.frag"}, torus
    for mapping in ("linear", "cineon", "aces", "agx", "neutral"):
        yield mapping, newest | colour | {"tone_mapping": mapping, "exposure": 3}, torus


def models(folder: Path) -> Iterator[Scene]:
    """Each in the folder `models`, with its normals and its base colour. `NAME.json` beside one holds further keys."""
    for file in sorted(each for each in (folder / "models").rglob("*") if each.suffix in (".gltf", ".glb", ".vrm")):
        name = "-".join(file.relative_to(folder / "models").with_suffix("").parts)
        keys = json.loads(file.with_suffix(".json").read_text()) if file.with_suffix(".json").exists() else {}
        mesh = {"mesh": str(file.relative_to(folder))} | keys.pop("mesh", {})
        three = keys | {"dialect": "threejs", "include": ["node_modules/three"]}
        if file.suffix == ".vrm":
            yield name, keys | {"extends": "builtin:vrm"}, mesh
            continue
        yield name + "-normals", three | {"builtin": "MeshNormalMaterial"}, mesh
        base = {"map": {"material": "baseColorTexture"}, "color": {"material": "baseColorFactor"}}
        yield name + "-colour", three | {"builtin": "MeshBasicMaterial", "uniforms": base}, mesh


def as_toml(value: object) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {as_toml(each)}" for key, each in value.items() if key != "arrays") + "}"
    return "[" + ", ".join(map(as_toml, value)) + "]" if isinstance(value, list) else json.dumps(value)


class Quiet(http.server.SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        pass


def compare(folder: Path, scenes: Iterator[Scene]) -> None:
    server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Quiet, directory=str(folder)))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    print_heading("scene", "beside three.js")
    with open_chromium("use-angle=gl-egl", "enable-gpu", "ignore-gpu-blocklist") as browser:
        for name, own, mesh in scenes:
            keys = STAGE | own
            (folder / "suite.toml").write_text(f"variants.{json.dumps(name)} = {as_toml(keys | {'meshes': [mesh | {'name': 'ours'}]})}\n")
            pictures = folder / "references" / name
            shutil.rmtree(pictures, ignore_errors=True)
            ours = subprocess.run([TOONBENCH, "accept"], cwd=folder, capture_output=True, text=True, check=False)
            three = "/" + keys.get("include", ["node_modules/three"])[0]
            imports = {"three": f"{three}/build/three.module.js", "three/addons/": f"{three}/examples/jsm/",
                       "@pixiv/three-vrm": "/node_modules/@pixiv/three-vrm/lib/three-vrm.module.js",
                       "three-custom-shader-material/vanilla": "/node_modules/three-custom-shader-material/vanilla/three-custom-shader-material.es.js"}
            (folder / "page.html").write_text(f'<script type="importmap">{json.dumps({"imports": imports})}</script>')
            browser.get(f"http://127.0.0.1:{server.server_port}/page.html?{name}")
            sources = {stage: (folder / keys[stage]).read_text() for stage in ("vertex", "fragment") if stage in keys}
            theirs = browser.execute_script("return import('/engines/draw.js').then(({ draw }) => draw(...arguments)).catch(String)",
                                            keys | sources | {"three": three}, mesh)
            if ours.returncode != 0 or not theirs.startswith("data:"):
                print_row(name, f"toonbench: {ours.stderr.strip()[:200] or 'drawn'}; three.js: {'drawn' if theirs.startswith('data:') else theirs[:100]}")
                continue
            (pictures / "theirs.png").write_bytes(base64.b64decode(theirs.split(",")[1]))
            print_row(name, run([TOONBENCH, "diff", pictures / "theirs.png", pictures / "ours.png"]).splitlines()[0])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["versions", "models"])
    parser.add_argument("--peers", type=Path, required=True, help="it also gets the pictures, under references/")
    parser.add_argument("--filter", default="")
    options = parser.parse_args()
    shutil.copytree(ROOT / "bench/engines", options.peers / "engines", dirs_exist_ok=True)
    scenes = (versions if options.what == "versions" else models)(options.peers)
    compare(options.peers, (scene for scene in scenes if options.filter in scene[0]))


if __name__ == "__main__":
    main()
