#!/usr/bin/env python3
"""Times characters, large models and the search for undefined operations, each beside its yardstick."""

import argparse
import math
import tempfile
from pathlib import Path

from commands import check_of, peak_megabytes, process, row, side_by_side, write_suite
from harness import TOONBENCH, print_heading, print_row


def write_obj(file: Path, side: int, has_normals: bool) -> None:
    """A torus of 2 * side * side triangles."""
    with file.open("w") as out:
        for i in range(side * side):
            u, v = math.tau * (i // side) / side, math.tau * (i % side) / side
            out.write(f"v {(2 + math.cos(v)) * math.cos(u):.6f} {(2 + math.cos(v)) * math.sin(u):.6f} {math.sin(v):.6f}\n")
            if has_normals:
                out.write(f"vn {math.cos(v) * math.cos(u):.4f} {math.cos(v) * math.sin(u):.4f} {math.sin(v):.4f}\nvt {u / math.tau:.5f} {v / math.tau:.5f}\n")
        for i in range(side * side):
            corners = ((i // side + di) % side * side + (i + dj) % side + 1 for di, dj in ((0, 0), (1, 0), (1, 1), (0, 1)))
            a, b, c, d = (f"{n}/{n}/{n}" if has_normals else str(n) for n in corners)
            out.write(f"f {a} {b} {c}\nf {a} {c} {d}\n")


def large_objs(folder: Path) -> None:
    for name, has_normals in (("with normals and UVs", True), ("of positions alone", False)):
        file = folder / f"{has_normals}.obj"
        write_obj(file, 1000, has_normals)
        suite = write_suite(folder / file.stem, 1, f'"{file}"')
        accept: list[str | Path] = [TOONBENCH, "accept", suite]
        parse: list[str | Path] = [TOONBENCH.with_name("toonbench-parse-obj"), file]

        def accept_anew() -> None:
            next(suite.glob("references/*/*.png")).unlink()
            process(*accept)()

        ours, theirs = side_by_side(accept_anew, process(*parse), repeats=3)
        row(f"accept, an OBJ of 2 million triangles {name}; tinyobjloader", ours, theirs)
        row("their peak memory", peak_megabytes(accept, folder), peak_megabytes(parse, folder), "MiB")


def frames(folder: Path, character: Path, clip: str) -> None:
    mesh = f'{{ mesh = "{character}", animation = "{clip}" }}'
    ten, one = (write_suite(folder / f"frames{count}", 1, mesh, f"sweep.time = {[i / 13 for i in range(count)]}") for count in (10, 1))
    times = side_by_side(process(*check_of(ten)), process(*check_of(one)), repeats=11)
    row("check, ten frames of the character; one", times[0], times[1])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("character", type=Path)
    parser.add_argument("clip")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        print_heading("work; compared with", "toonbench", "the other", "ratio")
        frames(folder, options.character.resolve(), options.clip)
        for suite in ("builtin", "characters"):
            check = (TOONBENCH, "check", suite, "--out", folder / "out")
            strict, plain = side_by_side(process(*check, "--strict"), process(*check), repeats=3)
            row(f"{suite}, searched for undefined operations; not searched", strict, plain)
        large_objs(folder)
        print_heading("work", "time")
        print_row("list, the character", f"{side_by_side(process(TOONBENCH, 'list', options.character))[0]:,.0f} ms")


if __name__ == "__main__":
    main()
