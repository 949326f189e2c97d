#!/usr/bin/env python3
"""Times every command as users call it, beside piglit's shader_runner and odiff, all in one run.

Needs Debian's piglit, imagemagick and time, and `npm install odiff-bin three` in the folder given as --peers.
"""

import argparse
import os
import shutil
import statistics
import struct
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from math import cos, sin, tau
from pathlib import Path

from harness import SHADERS, TOONBENCH, Command, print_heading, print_row, run

Task = Callable[[], object]

# shader_runner has no meshes, so it shades a sphere's normals on one rectangle. That is less drawing than ours.
SHADER_TEST = """[require]
GLSL >= 1.30
SIZE 512 512
[vertex shader passthrough]
[fragment shader]
void main() {
    vec2 p = gl_FragCoord.xy / 256.0 - 1.0;
    float h = dot(vec3(p, sqrt(max(0.0, 1.0 - dot(p, p)))), vec3(0.577)) * 0.5 + 0.5;
    gl_FragColor = vec4(mix(vec3(0.5, 0.5, 0.8), vec3(1.0), floor(h * LEVELS.0) / LEVELS.0), 1.0);
}
[test]
draw rect -1 -1 2 2
"""
FRAGMENTS = ["floor", "floor-full", "floor-ndotl", "aa-bands"]


def side_by_side(*tasks: Task, repeats: int = 7) -> list[float]:
    """Median milliseconds of each task. They take turns, after one round that warms the caches."""
    samples: list[list[float]] = [[] for _ in tasks]
    for _ in range(repeats + 1):
        for task, times in zip(tasks, samples):
            start = time.perf_counter()
            task()
            times.append(1e3 * (time.perf_counter() - start))
    return [statistics.median(times[1:]) for times in samples]


def process(*command: str | Path, status: int = 0) -> Task:
    """Spawned directly: for a 2 ms program, the subprocess module's own cost would show."""
    quiet = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in (1, 2)]

    def task() -> None:
        child = os.posix_spawn(command[0], list(map(str, command)), os.environ, file_actions=quiet)
        if (got := os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])) != status:
            raise RuntimeError(f"{command} exited with {got}")

    return task


def peak_megabytes(command: Command, folder: Path) -> float:
    """Of the largest process, workers included."""
    run(["/usr/bin/time", "-f", "%M", "-o", folder / "memory", *command], allowed=[0])
    return int((folder / "memory").read_text()) / 1024


def write_suite(folder: Path, variants: int, meshes: str, extra: str = "") -> Path:
    """Each variant has a program of its own, up to 25 of them."""
    folder.mkdir()
    text = f'background = "#DDE3EA"\nmeshes = [{meshes}]\n{extra}\n'
    for i in range(variants):
        text += f"""[variants.v{i}]
fragment = "{SHADERS}/{FRAGMENTS[i % 25 % 4]}.frag"
defines.PROGRAM = {i % 25}
uniforms = {{ levels = {2 + i % 7}, albedo = "#FFB380", shadowColor = [0.5, 0.5, 0.8], mainColor = "#FFFFFF" }}
"""
    (folder / "suite.toml").write_text(text)
    run([TOONBENCH, "accept", folder], allowed=[0])
    return folder


def check_of(suite: Path) -> list[str | Path]:
    return [TOONBENCH, "check", suite, "--out", suite / "out"]


def row(work: str, ours: float, other: float, unit: str = "ms") -> None:
    print_row(work, f"{ours:,.1f} {unit}", f"{other:,.1f} {unit}", f"{ours / other:.2f}")


def against_shader_runner(folder: Path, odiff: Path, hundred: Path) -> None:
    runner = next(Path("/usr/lib").glob("*/piglit/bin/shader_runner"))
    os.environ["PIGLIT_PLATFORM"] = "surfaceless_egl"
    picture = hundred / "references/v0/sphere.png"
    for i in range(25):
        (folder / f"{i}.shader_test").write_text(SHADER_TEST.replace("LEVELS", str(2 + i)))

    def peer(case: int) -> None:
        process(runner, folder / f"{case % 25}.shader_test", "-auto", "-fbo")()
        process(odiff, picture, picture)()

    def peers() -> None:
        with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
            list(pool.map(peer, range(100)))

    draw_only = process(TOONBENCH.with_name("toonbench-draw-only"), hundred / "suite.toml")
    ours, theirs, drawing = side_by_side(process(*check_of(hundred)), peers, draw_only, repeats=5)
    row("check, 100 cases; shader_runner and odiff", ours, theirs)
    row("check, 100 cases; only drawing and reading back", ours, drawing)
    one = process(TOONBENCH, "check", hundred, "--out", folder / "one", "--filter", "v0/sphere")
    ours, theirs = side_by_side(one, lambda: peer(0), repeats=21)
    row("check, one case; shader_runner and odiff", ours, theirs)


def against_odiff(folder: Path, odiff: Path) -> None:
    for size in ("1920x1080", "3840x2160"):
        files = []
        for name, extra in (("a", ""), ("noise", "model.translate = [5e-5, 5e-5, 0]"), ("changed", "light.direction = [1.1, 1, 1]")):
            suite = write_suite(folder / f"{size}-{name}", 4, '"knot"', f"size = [{size.replace('x', ', ')}]\n{extra}")
            files.append(suite / "other-tool.png")
            run(["convert", suite / "references/v3/knot.png", f"PNG32:{files[-1]}"])
        for kind, other, status, their_status in (("driver noise", 1, 0, 22), ("a regression", 2, 1, 22), ("identical", 0, 0, 0)):
            pair = (files[0], files[other])
            ours, theirs = side_by_side(
                process(TOONBENCH, "diff", *pair, status=status),
                process(odiff, *pair, "--threshold=0", status=their_status), repeats=21,
            )
            row(f"diff, {size}, {kind}; odiff", ours, theirs)


def accepting(hundred: Path) -> None:
    def accept() -> None:
        shutil.rmtree(hundred / "references")
        process(TOONBENCH, "accept", hundred)()

    ours, checking = side_by_side(accept, process(*check_of(hundred)))
    row("accept, 100 cases; check", ours, checking)
    files = list(hundred.glob("references/*/*.png"))
    for file in files:
        # Quality 65 is libpng's default: zlib level 6, with adaptive filters.
        run(["convert", file, "-strip", "-quality", "65", f"PNG32:{file}.libpng"])
    sizes = [sum(Path(f"{file}{suffix}").stat().st_size for file in files) / 1024 for suffix in ("", ".libpng")]
    row("size of those references; libpng's default", sizes[0], sizes[1], "KiB")


def write_torus(file: Path, around: int, across: int) -> float:
    """Returns the megabytes of its positions, normals, UVs and indices."""

    def vertices() -> Iterator[bytes]:
        for i in range(around):
            for j in range(across):
                u, v = tau * i / around, tau * j / across
                yield struct.pack("<3f", (2 + cos(v)) * cos(u), (2 + cos(v)) * sin(u), sin(v))

    def faces() -> Iterator[bytes]:
        for i in range(around):
            for j in range(across):
                a, b, c, d = ((i + di) % around * across + (j + dj) % across for di, dj in ((0, 0), (1, 0), (1, 1), (0, 1)))
                yield struct.pack("<B3iB3i", 3, a, b, c, 3, a, c, d)

    count = around * across
    header = (
        f"ply\nformat binary_little_endian 1.0\nelement vertex {count}\nproperty float x\nproperty float y\n"
        f"property float z\nelement face {2 * count}\nproperty list uchar int vertex_indices\nend_header\n"
    )
    file.write_bytes(header.encode() + b"".join(vertices()) + b"".join(faces()))
    return count * (32 + 24) / 2**20


def scaling(folder: Path, meshes: str) -> Path:
    large, small = (write_suite(folder / f"n{count}", count, meshes) for count in (500, 50))
    times = side_by_side(process(*check_of(large)), process(*check_of(small)), repeats=3)
    row("check, 2,000 cases; 200 cases", times[0], times[1])
    row("their peak memory", peak_megabytes(check_of(large), folder), peak_megabytes(check_of(small), folder), "MiB")

    data = write_torus(folder / "large.ply", 2500, 1000)
    suite = write_suite(folder / "mesh", 1, f'"{folder}/large.ply"')
    row("check, 5 million triangles; the mesh's data", peak_megabytes(check_of(suite), folder), data, "MiB")
    suite = write_suite(folder / "8k", 1, '"knot"', "size = [7680, 4320]")
    row("check, 8K; its colour, depth and reference", peak_megabytes(check_of(suite), folder), 7680 * 4320 * 12 / 2**20, "MiB")
    return large


def other_commands(folder: Path, hundred: Path, large: Path, three: Path) -> None:
    (folder / "three.frag").write_text(
        "#include <common>\n#include <lights_pars_begin>\n"
        "void main() {\ngl_FragColor = vec4(directionalLights[0].color, 1.0);\n#include <colorspace_fragment>\n}"
    )
    (folder / "lone.effect").write_text(
        "CCProgram fs %{\n#include <cc-global>\nin vec3 v_normal;\n"
        "vec4 frag() { return vec4(vec3(step(0.0, dot(v_normal, -cc_mainLitDir.xyz))), 1.0); }\n}%"
    )
    sweep = f"sweep.defines.N = {list(range(25))}\nmeshes = ['sphere', 'torus', 'cube', 'teapot']\n"
    (folder / "threejs.toml").write_text(f"{sweep}[variants.t]\ndialect = 'threejs'\nfragment = 'three.frag'\ninclude = ['{three}']")
    (folder / "cocos.toml").write_text(f"{sweep}[variants.c]\ndialect = 'cocos'\neffect = 'lone.effect'")
    out = ("--out", folder / "out")
    tasks = {
        "list, 100 cases": process(TOONBENCH, "list", hundred),
        "list, 2,000 cases": process(TOONBENCH, "list", large),
        "report, 100 cases": process(TOONBENCH, "report", hundred / "out", *out),
        "report, 2,000 cases": process(TOONBENCH, "report", large / "out", *out),
        "devices": process(TOONBENCH, "devices"),
        "bench, one case": process(TOONBENCH, "bench", hundred, "--filter", "v0/sphere", *out),
        "bench, 100 cases, --budget 10": process(TOONBENCH, "bench", hundred, "--budget", "10", *out),
        "gate, 100 unchanged cases": process(TOONBENCH, "bench", hundred, "--against", hundred, *out),
        "gate, 2,000 unchanged cases": process(TOONBENCH, "bench", large, "--against", large, *out),
        "export, 25 variants": process(TOONBENCH, "export", hundred, "--out", folder / "glsl"),
        "export, 500 variants": process(TOONBENCH, "export", large, "--out", folder / "glsl"),
    }
    for dialect in ("threejs", "cocos"):
        run([TOONBENCH, "accept", folder / f"{dialect}.toml"], allowed=[0])
        tasks[f"check, 100 {dialect} cases"] = process(TOONBENCH, "check", folder / f"{dialect}.toml", *out)
    print_heading("work", "time")
    for name, milliseconds in zip(tasks, side_by_side(*tasks.values(), repeats=3)):
        print_row(name, f"{milliseconds:,.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peers", type=Path, required=True)
    modules = parser.parse_args().peers.resolve() / "node_modules"
    # The package's own launcher is a Node script, which would charge odiff for starting Node.
    odiff = next(modules.glob("@odiff/*/odiff"))
    meshes = '"sphere", "torus", "cube", "teapot"'
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        hundred = write_suite(folder / "hundred", 25, meshes)
        print_heading("work; compared with", "toonbench", "the other", "ratio")
        against_shader_runner(folder, odiff, hundred)
        against_odiff(folder, odiff)
        accepting(hundred)
        other_commands(folder, hundred, scaling(folder, meshes), modules / "three")


if __name__ == "__main__":
    main()
