"""The browser device, in real browsers on loopback."""

import http.client
import json
import os
import re
import shutil
import subprocess
import time
import unittest
from pathlib import Path
from urllib.parse import urlsplit

import websocket
from PIL import Image
from project import TOONBENCH, Project, open_chromium
from selenium.webdriver.support.ui import WebDriverWait

HERE = Path(__file__).parent
BROWSERS = ["chromium", "chromium:swiftshader", "firefox"]
ENDLESS = "out vec4 c; void main() { c = vec4(0.1); for (int i = 0; i < 60000; ++i) for (int j = 0; j < 60000; ++j) c = sin(c + gl_FragCoord); }"
# Runs ACTION in place of the page's Nth reply, once for each tab.
AT_REPLY = """
const send = WebSocket.prototype.send, getContext = HTMLCanvasElement.prototype.getContext;
let replies = 0, gl;
HTMLCanvasElement.prototype.getContext = function (kind, options) {
  const context = getContext.call(this, kind, options);
  if (kind === "webgl2") gl = context;
  return context;
};
WebSocket.prototype.send = function (data) {
  if (typeof data === "string" || ++replies !== NTH || sessionStorage.acted) return send.call(this, data);
  sessionStorage.acted = true;
  ACTION;
};"""


def results(folder="reports/latest"):
    return json.loads(Path(folder, "results.json").read_text())


def statuses():
    return {case["id"]: case["status"] for case in results()["cases"]}


def add_variant(name, fragment, keys=""):
    Path(f"{name}.frag").write_text(fragment)
    with open("suite.toml", "a") as suite:
        suite.write(f"\n[variants.{name}]\nmeshes = ['cube']\nfragment = '{name}.frag'\n{keys}\n")


class Headless(Project):
    def test_the_built_in_suite_passes_against_its_own_references_and_nothing_is_left_behind(self):
        scratch = self.folder / "t"
        scratch.mkdir()
        for device in BROWSERS:
            with self.subTest(device):
                self.call(TOONBENCH, "check", "builtin", "--device", device, env={**os.environ, "TMPDIR": str(scratch)})
                self.assertEqual(set(statuses().values()), {"pass"})
                self.assertTrue(results()["device"]["renderer"].lower().startswith(device.split(":")[0]))
                self.assertEqual(list(scratch.iterdir()), [])
                self.call("pgrep", "-f", str(scratch), status=1)

    def test_faults_are_named_and_a_hang_costs_its_own_case(self):
        add_variant("endless", ENDLESS)
        add_variant("nan", "uniform float zero;\nout vec4 c;\nvoid main() { c = vec4(gl_FragCoord.y > 300.0 ? zero / zero : 1.0); }", "uniforms.zero = 0")
        add_variant("typo", "out vec4 c;\nvoid main() {\n  c = missing;\n}")
        add_variant("newer", "#version 310 es\nout vec4 c; void main() { c = vec4(1); }")
        add_variant("fine", "out vec4 c; void main() { c = vec4(1); }", "samples = 32")
        self.call(TOONBENCH, "check", "--device", "chromium:swiftshader", "--timeout", "8", status=1)
        cases = {case["variant"]: case for case in results()["cases"]}
        self.assertIn("timed out after 8 s", cases["endless"]["message"])
        self.assertRegex(cases["typo"]["message"], r"^typo.frag:3: .*missing")
        self.assertIn("WebGL 2 has only GLSL ES 3.00", cases["newer"]["message"])
        self.assertIn("WebGL has no 32x MSAA", cases["fine"]["message"])
        self.assertEqual([cases[name]["status"] for name in ("toon", "newer", "fine")], ["pass", "skipped", "skipped"])
        self.call(TOONBENCH, "check", "--filter", "nan", "--out", "native", status=1)
        ours, native = cases["nan"]["non_finite"], results("native")["cases"][0]["non_finite"]
        self.assertAlmostEqual(ours["pixels"] / native["pixels"], 1, delta=0.01)
        self.assertAlmostEqual(ours["first"][1], native["first"][1], delta=1)

    def test_references_times_and_the_gate_stand_beside_the_desktops(self):
        self.call(TOONBENCH, "run", "--filter", "toon/sphere", "--out", "desktop")
        self.call(TOONBENCH, "run", "--filter", "toon/sphere", "--out", "web", "--device", "chromium")
        both = self.call(TOONBENCH, "report", "desktop", "web")
        self.assertEqual(len(re.findall(r"toon/sphere +[\d.]+ ms", both)), 2)

        shutil.copytree(".", "before", ignore=shutil.ignore_patterns("before"))
        source = Path("toon.frag").read_text().rstrip().removesuffix("}")
        out = re.search(r"out vec4 (\w+)", source)[1]
        Path("toon.frag").write_text(f"{source}for (int i = 0; i < 400; ++i) {out}.r += 1e-3 * sin({out}.r + gl_FragCoord.x);}}")
        self.call(TOONBENCH, "bench", "--filter", "toon/sphere", "--against", "before", "--device", "chromium", status=1)
        self.assertEqual(results()["cases"][0]["against"]["verdict"], "slower")

        self.call(TOONBENCH, "accept", "--for-device", "--filter", "toon/sphere", "--device", "chromium")
        self.assertEqual(len(list(Path("references").glob("@chromium-*/toon/sphere.png"))), 1)
        self.call(TOONBENCH, "check", "--filter", "toon/sphere", "--device", "chromium")

    def test_a_browser_that_cannot_be_had_is_explained(self):
        for arguments, setting, message in [
            (["--device", "chromium"], "/no/such", "TOONBENCH_CHROMIUM names '/no/such', which is no program"),
            (["--device", "chromium"], "false", "the browser ended before it opened the page"),
            (["--device", "chromium:metal"], "", "gl, vulkan, swiftshader"),
            (["--device", "chromium", "--api", "gl"], "", "WebGL 2 is OpenGL ES"),
            (["--listen", "0.0.0.0"], "", "--listen needs --device browser"),
            (["--device", "browser", "--listen", "127.0.0.1:99999"], "", "a port up to 65535"),
        ]:
            done = subprocess.run([TOONBENCH, "check", *arguments], env={**os.environ, "TOONBENCH_CHROMIUM": setting}, capture_output=True, text=True)
            self.assertEqual(done.returncode, 2)
            self.assertIn(message, done.stderr)


class Visited(Project):
    @classmethod
    def setUpClass(cls):
        cls.browser = cls.enterClassContext(open_chromium("use-angle=swiftshader", "enable-unsafe-swiftshader"))
        cls.home = cls.browser.current_window_handle

    def start(self, *arguments):
        self.tool = subprocess.Popen([TOONBENCH, *arguments, "--device", "browser"], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        self.addCleanup(self.tool.communicate)
        self.addCleanup(self.tool.kill)
        self.said = []
        while not self.said or "http://" not in self.said[-1]:
            self.said.append(self.tool.stderr.readline().rstrip("\n"))
            self.assertIsNone(self.tool.poll())
        self.link = self.said[-1].strip()

    def finish(self, status=0):
        out, errors = self.tool.communicate(timeout=200)
        self.assertEqual(self.tool.returncode, status, out + errors)
        return out + errors

    def visit(self, *scripts, kind="tab"):
        self.browser.switch_to.new_window(kind)
        tab = self.browser.current_window_handle
        self.addCleanup(self.close, tab)
        for script in scripts:
            self.browser.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": script})
        self.browser.get(self.link)
        return tab

    def close(self, tab):
        if tab in self.browser.window_handles:
            self.browser.switch_to.window(tab)
            self.browser.close()
        self.browser.switch_to.window(self.home)

    def wait_until(self, expression):
        WebDriverWait(self.browser, 100, 0.05).until(lambda _: self.browser.execute_script("return " + expression))

    def wait_for_status(self, text):
        self.wait_until(f"document.getElementById('status').textContent.includes({json.dumps(text)})")

    @staticmethod
    def at_reply(nth, action):
        return AT_REPLY.replace("NTH", str(nth)).replace("ACTION", action)

    def test_the_code_holds_the_link_and_the_page_shows_the_picture_and_the_result(self):
        self.start("check")
        self.assertRegex(self.link, r"^http://127\.0\.0\.1:\d+/[0-9a-f]{32}/$")
        rows = [line for line in self.said if line.startswith("█")]
        code = Image.new("L", (len(rows[0]), 2 * len(rows)))
        code.putdata([255 * (glyph in light) for row in rows for light in ("█▀", "█▄") for glyph in row])
        code.resize((code.width * 8, code.height * 8), Image.NEAREST).save("code.png")
        self.assertEqual(self.call("zbarimg", "--nodbus", "--quiet", "--raw", "code.png").strip(), self.link)

        self.visit()
        self.finish()
        self.wait_for_status(f"{len(statuses())} passed, 0 failed")
        self.assertGreater(self.browser.execute_script(
            "const { data } = picture.getContext('2d').getImageData(0, 0, picture.width, picture.height);"
            "return new Set(new Uint32Array(data.buffer)).size"), 2)
        fetched = self.browser.execute_script("return performance.getEntriesByType('resource').map((each) => each.name)")
        self.assertEqual([name for name in fetched if not name.startswith(self.link)], [])

    def test_without_the_token_nothing_is_served_or_accepted_and_with_it_no_file(self):
        self.start("check")
        address = urlsplit(self.link)
        token, wrong = address.path, "/" + "0" * 32 + "/"

        def status_of(path, method="GET"):
            connection = http.client.HTTPConnection(address.netloc, timeout=20)
            connection.request(method, path)
            return connection.getresponse().status

        self.assertEqual([status_of(token), status_of(token + "player.js")], [200, 200])
        for path in ["/", "/player.js", wrong, wrong + "player.js", token[:-2] + "/"]:
            self.assertEqual(status_of(path), 403, path)
        for path in ["suite.toml", "../suite.toml", "..%2f..%2fetc/passwd", "../relay/firefox.prefs"]:
            self.assertIn(status_of(token + path), (403, 404), path)
        self.assertEqual(status_of(token, "POST"), 403)
        with self.assertRaises(websocket.WebSocketException):
            websocket.create_connection(f"ws://{address.netloc}{wrong}socket", timeout=20)
        self.browser.get(f"http://{address.netloc}/")
        self.assertEqual(self.browser.execute_script("return document.body.innerText").strip(), "Open the whole link that toonbench printed.")
        self.visit()
        self.finish()

    def test_a_reload_a_dropped_connection_and_an_oversized_reply_cost_no_case(self):
        for action in [
            "location.reload()",
            "this.close()",
            "this.addEventListener('close', () => sessionStorage.cutOff = true); send.call(this, new Uint8Array(64 << 20))",
        ]:
            with self.subTest(action):
                self.start("check")
                self.visit(self.at_reply(7, action))
                self.finish()
                self.assertEqual(set(statuses().values()), {"pass"})
                self.assertTrue(self.browser.execute_script("return sessionStorage.acted"))
        self.assertTrue(self.browser.execute_script("return sessionStorage.cutOff"))

    def test_a_lost_context_costs_one_case_at_most_and_gives_no_stale_picture(self):
        # After a real reset the context reads nothing, and says only later that it is lost.
        for loss in ["gl.getExtension('WEBGL_lose_context').loseContext()", "gl.readPixels = () => {}"]:
            self.start("check")
            self.visit(self.at_reply(7, loss + "; send.call(this, data)"))
            self.tool.wait(timeout=200)
            self.assertEqual([status for status in statuses().values() if status != "pass"], ["error"] * self.tool.returncode)

    def test_a_page_that_always_says_too_much_or_nonsense_fails_the_case(self):
        for reply, message in [("new Uint8Array(2 << 20)", "sent more than it was asked for"), ("new Uint8Array(9).fill(255)", "not what was asked for")]:
            self.start("check", "--filter", "toon/sphere")
            self.visit(f"const send = WebSocket.prototype.send; WebSocket.prototype.send = function (data) {{ send.call(this, typeof data === 'string' ? data : {reply}); }};")
            self.assertIn(message, self.finish(1))

    def test_a_second_page_waits_until_the_first_has_closed_and_another_device_is_refused(self):
        self.start("check")
        first = self.visit(self.at_reply(7, ""), kind="window")
        self.wait_until("sessionStorage.acted")
        self.visit("Object.defineProperty(navigator, 'userAgent', { value: 'Mozilla/5.0 (iPhone) Version/17.0 Safari/604.1' })", kind="window")
        self.wait_for_status("belongs to another device")
        self.visit(kind="window")
        self.wait_for_status("Another page is running this")
        self.assertIsNone(self.tool.poll())
        self.close(first)
        self.finish()

    def test_a_closed_page_ends_the_run_with_a_report_of_what_was_done(self):
        # Each reply falls after the first case. `run` takes more of them a case, as it also searches for what is undefined.
        for command, reply in ((["check"], 7), (["run", "--allow-undecided"], 13)):
            self.start(*command, "--timeout", "8")
            tab = self.visit(self.at_reply(reply, ""))
            self.wait_until("sessionStorage.acted")
            self.close(tab)
            self.assertIn("the page was closed or lost its connection, and did not come back in 8 s", self.finish(2))
            self.assertIn("comparison", results()["cases"][0])
            self.assertEqual(results()["cases"][-1]["message"], "the run ended before it was done")
            self.assertIn("was cut short", Path("reports/latest/summary.md").read_text())
            self.assertIn('errors="1"', Path("reports/latest/junit.xml").read_text())

    def test_nothing_is_timed_in_a_hidden_tab(self):
        # It counts the frames that are timed while hidden, and stops once the rounds have begun.
        spy = """const flush = WebGL2RenderingContext.prototype.flush, send = WebSocket.prototype.send;
            globalThis.unseen = 0;
            WebGL2RenderingContext.prototype.flush = function () { unseen += document.hidden; flush.call(this); };
            document.addEventListener("visibilitychange", () => globalThis.wasHidden = true);
            WebSocket.prototype.send = function (data) {
              if (typeof data !== "string" && !globalThis.waits && new TextDecoder().decode(data).includes("isVoid")) {
                globalThis.waits = true;
                document.addEventListener("visibilitychange", () => send.call(this, data), { once: true });
              } else send.call(this, data);
            };"""
        self.start("bench", "--filter", "toon/sphere")
        tab = self.visit(spy)
        self.wait_until("globalThis.waits")
        self.browser.switch_to.window(self.home)
        time.sleep(2)
        self.assertIsNone(self.tool.poll())
        self.browser.switch_to.window(tab)
        self.finish()
        self.assertEqual(self.browser.execute_script("return [wasHidden, unseen]"), [True, 0])

    def test_samples_during_which_the_page_was_hidden_are_dropped(self):
        # Every third batch of the rounds is hidden for a moment, and reads a minute too long.
        blink = """const now = performance.now.bind(performance), flush = WebGL2RenderingContext.prototype.flush, decode = TextDecoder.prototype.decode;
            let lost = 0, batches = 0, isDue = false;
            performance.now = () => now() + lost;
            TextDecoder.prototype.decode = function (bytes) {
              const text = decode.call(this, bytes);
              isDue = /"time",-1,[^}]*"size":(16|32|48)\\}/.test(text) && ++batches % 3 === 0;
              return text;
            };
            WebGL2RenderingContext.prototype.flush = function () {
              for (const hidden of isDue ? [true, false] : []) {
                Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
                document.dispatchEvent(new Event("visibilitychange"));
                lost += 30000;
              }
              isDue = false;
              flush.call(this);
            };"""
        self.start("bench", "--filter", "toon/sphere", "--size", "128x128")
        self.visit((HERE / "no_timer_query.js").read_text(), blink)
        self.finish()
        self.assertGreater(results()["groups"][0]["dropped_for_timer"], 0)
        case = results()["cases"][0]
        self.assertLess(max(case["samples_ns"]) * case["frames_per_sample"], 30e9)

    def test_with_no_query_and_a_coarse_clock_whole_frames_are_timed_and_called_so(self):
        self.start("bench", "builtin", "--filter", "outline-hull/sphere", "--size", "64x64")
        self.visit(*((HERE / name).read_text() for name in ("no_timer_query.js", "coarse_clock.js")))
        self.assertIn("can time only whole frames", self.finish())
        case = results()["cases"][0]
        self.assertTrue(results()["timer"]["whole_frames"])
        self.assertNotIn("passes", case)
        self.assertGreater(min(case["samples_ns"]), 0)


if __name__ == "__main__":
    unittest.main()
