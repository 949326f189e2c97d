import io
import os
import subprocess
import time
import tomllib
import unittest
from pathlib import Path

from PIL import Image
from project import TOONBENCH, Project

LIT, GREEN = (0xF5, 0xA4, 0x5D), (0, 255, 0)
STAGE = (400, 100, 1200, 760)
# The GL libraries leak as GLFW unloads them, and once they are gone no suppression can name them.
os.environ["ASAN_OPTIONS"] = "detect_leaks=0"


class Viewer(Project):
    def setUp(self):
        super().setUp()
        server = self.start("Xvfb", "-displayfd", "1", "-screen", "0", "1200x760x24", "-nolisten", "tcp", "-noreset")
        os.environ["DISPLAY"] = ":" + server.stdout.readline().strip()

    def start(self, *command):
        process = self.enterContext(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        self.addCleanup(process.terminate)
        return process

    def until(self, condition):
        deadline = time.monotonic() + 60
        while not condition():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.1)

    def until_titled(self, title):
        search = ["xdotool", "search", "--name", ".", "getwindowname"]
        self.until(lambda: subprocess.run(search, capture_output=True, text=True).stdout.strip() == "toonbench: " + title)

    def area(self, colour):
        screen = Image.open(io.BytesIO(subprocess.check_output(["import", "-window", "root", "-depth", "8", "ppm:-"])))
        return sum(count for count, each in screen.crop(STAGE).getcolors(1 << 20) if each == colour)

    def open(self):
        self.viewer = self.start(TOONBENCH, "view")
        self.until_titled("toon/sphere")
        self.call("xdotool", "mousemove", "700", "400")
        self.until(lambda: self.area(LIT) > 100_000)

    def copied(self):
        self.call("xdotool", "key", "c")
        return tomllib.loads("".join(self.viewer.stdout.readline() for _ in range(6)))

    def drag(self, button, start, step, until):
        """Keeps moving until it shows, since a slow frame can miss any one event."""
        self.call("xdotool", "mousemove", *map(str, start), "sleep", "0.3", "mousedown", button)
        self.until(lambda: self.call("xdotool", "mousemove_relative", "--", *map(str, step)) == "" and until(self.copied()))
        self.call("xdotool", "mouseup", button, "sleep", "0.5")

    def test_keys_mouse_and_sliders(self):
        self.open()
        self.assertEqual(self.copied()["uniforms"]["levels"], 3)
        self.drag("1", (700, 400), (15, 0), lambda toml: toml["camera"]["position"][0] < -0.1)
        self.drag("3", (700, 400), (0, 15), lambda toml: toml["light"]["direction"][1] < 0.9)
        self.drag("1", (150, 86), (2, 0), lambda toml: toml["uniforms"]["levels"] > 3)
        self.call("xdotool", "key", "Down", "Right")
        self.until_titled("ramp/teapot")
        self.call("xdotool", "key", "q")
        self.assertEqual(self.viewer.wait(60), 0)

    def test_reload_keeps_the_last_good_picture_and_splits_against_the_reference(self):
        self.open()
        self.edit("toon.frag", "color = vec4(", "colour = vec4(")
        self.until_titled("toon/sphere (error)")
        self.assertGreater(self.area(LIT), 100_000)
        self.edit("toon.frag", "colour = vec4(mix(shadowColor, litColor, band), 1.0)", "color = vec4(0, 1, 0, 1)")
        self.until_titled("toon/sphere")
        self.until(lambda: self.area(GREEN) > 200_000)
        self.assertEqual(self.area(LIT), 0)
        Path("ramp.frag").write_text("broken, so that only the reference can show on the right")
        self.call("xdotool", "key", "s", "s")
        self.until(lambda: self.area(LIT) > 50_000 and self.area(GREEN) > 50_000)

    def test_plays_a_clip_and_isolates_a_material(self):
        clothes, hair = (72, 160, 176), (232, 120, 72)
        Path("suite.toml").write_text("meshes = [{ mesh = 'figure', animation = 'Walk' }]\n[variants.v]\nextends = 'builtin:cel'")
        self.viewer = self.start(TOONBENCH, "view")
        self.until_titled("v/figure")
        self.call("xdotool", "mousemove", "700", "400")
        self.until(lambda: self.area(hair) > 5000)
        still = self.area(clothes)
        self.call("xdotool", "key", "space")
        self.until(lambda: self.area(clothes) != still)
        self.call("xdotool", "key", "m")
        self.until(lambda: self.area(hair) == 0 and self.area(clothes) > 5000)

    def test_glfw_gives_the_context_where_egl_has_no_driver(self):
        self.call("env", "__EGL_VENDOR_LIBRARY_FILENAMES=/absent", TOONBENCH, "check")
        self.assertIn('"platform":"GLFW"', Path("reports/latest/results.json").read_text())


unittest.main()
