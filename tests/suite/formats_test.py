"""Files that other programs write or read."""

import csv
import json
import re
import tomllib
import unittest
from pathlib import Path
from xml.etree import ElementTree

import jsonschema
from PIL import Image
from project import SOURCE, TOONBENCH, Project

MODELS = Path("/usr/share/assimp/models")


class Formats(Project):
    def test_the_schema_fits_our_suites_and_knows_every_key(self):
        text = Path("suite.schema.json").read_text()
        for suite in [Path("suite.toml"), *SOURCE.glob("shaders/*.toml")]:
            jsonschema.validate(tomllib.loads(suite.read_text()), json.loads(text))
        with self.assertRaises(jsonschema.ValidationError):
            jsonschema.validate({"variants": {"a": {"fragmnet": "a.frag"}}}, json.loads(text))
        readers = "".join(file.read_text() for file in SOURCE.glob("src/suite/*.cpp"))
        keys = set(re.findall(r'\{"(\w+)",\s+(?:\[|skip|read|each|scene)', readers))
        self.assertGreater(len(keys), 60)
        self.assertEqual([key for key in keys if f'"{key}":' not in text], [])

    def test_any_png_of_the_same_pixels_gives_the_same_verdict(self):
        reference = Path("references/toon/sphere.png")
        original = reference.rename("original.png")
        for *options, kind in (["PNG8"], ["PNG24"], ["PNG48"], ["PNG64"], ["-interlace", "PNG", "PNG32"], ["-quality", "95", "PNG"]):
            self.call("convert", original, *options, f"{kind}:{reference}")
            self.assertNotEqual(reference.read_bytes(), original.read_bytes())
            self.call(TOONBENCH, "check", "--exact", "--filter", "toon/sphere")

    def test_junit_and_csv_parse(self):
        self.edit("suite.toml", "variants.ramp", 'variants."ramp\\uFFFF"')
        self.call(TOONBENCH, "accept", "--filter", "*/sphere")
        self.call(TOONBENCH, "run", status=1)
        tests = ElementTree.parse("reports/latest/junit.xml")
        self.assertEqual([test.get("name") for test in tests.iterfind(".//testcase[failure]")], ["ramp?/teapot"])
        with open("reports/latest/timings.csv", newline="") as file:
            times = {row["case"]: float(row["median_ns"]) for row in csv.DictReader(file) if not row["pass"]}
        for benchmark in json.loads(Path("reports/latest/benchmark.json").read_text())["benchmarks"]:
            self.assertAlmostEqual(times.pop(benchmark["name"].replace("\uffff", "?")), benchmark["real_time"], delta=1)
        self.assertEqual(times, {})

    def test_real_models_show_their_outside(self):
        files = ["OBJ/spider.obj", "glTF2/BoxTextured-glTF-Binary/BoxTextured.glb", "FBX/spider.fbx", "PLY/Wuson.ply",
                 "STL/Spider_binary.stl", "Collada/duck.dae"]
        Path("avatar.vrm").write_bytes((MODELS / files[1]).read_bytes())
        meshes = ", ".join(f"{{ mesh = '{file}', name = 'm{i}' }}" for i, file in enumerate([*(MODELS / f for f in files), "avatar.vrm"]))
        Path("facing.frag").write_text(
            "in vec3 worldNormal, worldPosition; uniform vec3 cameraPosition; out vec4 c;\n"
            "void main() { c = vec4(0, dot(worldNormal, cameraPosition - worldPosition) > 0.0, 1, 1); }")
        Path("suite.toml").write_text(f"meshes = [{meshes}]\nmodel.rotate = [20, 50, 0]\n[variants.a]\nfragment = 'facing.frag'")
        self.call(TOONBENCH, "accept")
        for i in range(7):
            counts = {colour: count for count, colour in Image.open(f"references/a/m{i}.png").getcolors()}
            self.assertGreater(counts[0, 255, 255, 255], max(5000, 20 * counts.get((0, 0, 255, 255), 0)), i)


unittest.main()
