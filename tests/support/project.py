import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.chrome.service import Service

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("TOONBENCH_BUILD", SOURCE / "build"))
TOONBENCH = BUILD / "toonbench"


def open_chromium(*flags):
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    quiet = "headless disable-quic no-first-run disable-background-networking disable-component-update disable-sync"
    for flag in [*quiet.split(), *flags] + ["no-sandbox"] * (os.geteuid() == 0):
        options.add_argument("--" + flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    return webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)


class Project(unittest.TestCase):
    """A user's project: the starter suite with its references, in a fresh working folder."""

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(self.folder)
        self.call(TOONBENCH, "init", ".")
        self.call(TOONBENCH, "accept")

    def call(self, *command, status=0, **options):
        done = subprocess.run(command, capture_output=True, text=True, **options)
        self.assertEqual(done.returncode, status, f"{command}\n{done.stdout[-3000:]}{done.stderr[-3000:]}")
        return done.stdout

    def edit(self, file, old, new):
        text = Path(file).read_text()
        self.assertIn(old, text)
        Path(file).write_text(text.replace(old, new))
