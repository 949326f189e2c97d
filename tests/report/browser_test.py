import functools
import http.server
import json
import threading
import unittest
from pathlib import Path

from project import TOONBENCH, Project, open_chromium
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.ui import Select, WebDriverWait
from selenium.webdriver.common.actions.wheel_input import ScrollOrigin

HOSTILE = "<img src=x onerror=alert(1)><!--&#%41 \"$'"


class Report(Project):
    @classmethod
    def setUpClass(cls):
        cls.browser = cls.enterClassContext(open_chromium("disable-gpu", "window-size=1300,1000"))

    def tearDown(self):
        # Before its files go, from which it may still be loading pictures.
        self.browser.get("about:blank")
        self.assertEqual(self.browser.get_log("browser"), [])

    def open(self, folder="reports/latest", place="", site=None):
        self.browser.get("about:blank")
        self.browser.get(f"{site or self.folder.as_uri()}/{folder}/index.html{place}")

    def sites(self):
        """From disk, and over HTTP."""
        handler = type("Quiet", (http.server.SimpleHTTPRequestHandler,), {"log_message": lambda *_: None})
        server = self.enterContext(http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(handler, directory=self.folder)))
        threading.Thread(target=server.serve_forever, daemon=True).start()
        self.addCleanup(server.shutdown)
        return self.folder.as_uri(), f"http://127.0.0.1:{server.server_port}"

    def break_four_ways(self):
        self.edit("suite.toml", "512, 512", "128, 128")
        with open("suite.toml", "a") as suite:
            suite.write("[variants.bands]\nextends = 'builtin:if-chain'\n[variants.smooth]\nextends = 'builtin:lambert'\n")
        self.call(TOONBENCH, "accept")
        self.edit("suite.toml", "if-chain'", "if-chain'\nuniforms.edges = [0.8, 0.6, 0.2]")
        self.edit("suite.toml", "lambert'", "lambert'\nuniforms.color = '#F5A465'\n[variants.new]\nextends = 'toon'")
        self.edit("ramp.frag", "void main() {", "void main() { oops;")
        self.call(TOONBENCH, "check", status=1)

    def wait_until(self, condition):
        WebDriverWait(self.browser, 20).until(lambda _: condition())

    def inspect(self, selector, case):
        self.all(selector)[0].click()
        self.wait_for("#case-title", case)
        self.wait_until(lambda: self.all("#stage canvas"))

    def all(self, selector):
        return self.browser.find_elements("css selector", selector)

    def text(self, selector):
        return self.all(selector)[0].get_property("textContent")

    def press(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()

    def wait_for(self, selector, text):
        WebDriverWait(self.browser, 20).until(lambda _: self.all(selector) and text in self.text(selector))

    def shown_colour(self, across):
        return self.browser.execute_script(
            "const c = document.querySelector('#stage canvas');"
            "return pixelOf(c, Math.round(c.width * arguments[0]), Math.round(c.height * 0.4));", across)

    def test_shows_costs_by_gpu_and_whose_compiler_it_is(self):
        self.call(TOONBENCH, "cost", "--gpu", "steam-deck")
        self.open()
        cost = json.loads((self.folder / "reports/latest/results.json").read_text())["cases"][0]["passes"][0]["cost"]["steam-deck"]
        self.assertEqual(self.text(".costs td + td"), str(cost["fragment"]["instructions"]))
        self.assertIn("RADV, which the Steam Deck ships", self.text("#findings"))
        self.all(".tile")[0].click()
        self.wait_for("#case-facts", cost["fragment"]["line"])

    def test_opens_on_the_failures_and_filters(self):
        self.edit("suite.toml", 'litColor = "#F5A45D"', 'litColor = "#F5B45D"')
        self.call(TOONBENCH, "check", status=1)
        self.open()
        self.assertIn("2 of 4 cases failed", self.text("h1"))
        self.assertIn("suite.toml", self.text("#facts"))
        self.assertIn("band colour #F5A45D became #F5B45D", self.text(".cause"))
        self.assertEqual(self.text(".cause code"), "toonbench accept --filter toon/sphere --filter toon/teapot")
        self.all(".copy")[0].click()
        self.assertEqual(self.text(".copy"), "Copied")
        self.press("/", "teapot")
        self.assertEqual(len(self.all(".tile")), 2)
        self.all(".chip.bad")[0].click()
        self.wait_until(lambda: [tile.get_attribute("title") for tile in self.all(".tile")] == ["toon/teapot: fail"])
        light = self.all("body")[0].value_of_css_property("background-color")
        self.all("#theme")[0].click()
        self.assertNotEqual(self.all("body")[0].value_of_css_property("background-color"), light)

    def test_views_zoom_and_pixel_values(self):
        self.edit("suite.toml", 'litColor = "#F5A45D"', 'litColor = "#F5B45D"')
        self.call(TOONBENCH, "check", status=1)
        old, new = [0xF5, 0xA4, 0x5D, 255], [0xF5, 0xB4, 0x5D, 255]
        self.open()
        self.inspect(".cause a", "toon/sphere")
        self.assertEqual(len(self.all("#stage canvas")), 2)
        ActionChains(self.browser).move_to_element(self.all("#stage canvas")[0]).perform()
        self.assertRegex(self.text("#pixel"), r"^\(25\d, 25\d\): reference #F5A45D .*this run #F5B45D")
        self.press("2")
        self.assertEqual((self.shown_colour(0.49), self.shown_colour(0.51)), (old, new))
        self.press("]")
        self.assertEqual(self.shown_colour(0.51), old)
        canvas = self.all("#stage canvas")[0]
        ActionChains(self.browser).click_and_hold(canvas).move_by_offset(-200, 0).release().perform()
        self.assertEqual(self.shown_colour(0.49), new)
        for distance, zoom in ((-20, 2 ** 0.1), (-380, 4), (900, 1)):
            ActionChains(self.browser).scroll_from_origin(ScrollOrigin.from_element(canvas), 0, distance).perform()
            self.wait_until(lambda: abs(self.browser.execute_script("return inspector.stage.zoom") - zoom) < 0.01)
        self.press("g")
        where = json.loads(Path("reports/latest/results.json").read_text())["cases"][0]["where"]
        self.assertEqual(self.browser.execute_script("return inspector.stage.centre"), [value + 0.5 for value in where])
        self.press("0")
        for expected in (new, old):
            self.press("f")
            self.assertEqual(self.shown_colour(0.5), expected)
        self.assertNotEqual(self.shown_colour(0.95), old)
        self.press("+++++")
        self.assertEqual(self.shown_colour(0.95), old)
        self.press("0", "4")
        self.assertEqual(self.shown_colour(0.5), [255, 110, 0, 255])
        self.press(Keys.ARROW_RIGHT)
        self.wait_for("#case-title", "toon/teapot")
        self.press(Keys.ESCAPE)
        self.wait_until(lambda: "case=" not in self.browser.current_url)
        self.assertFalse(self.all("dialog")[0].get_property("open"))

    def test_the_first_screen_has_the_four_causes(self):
        self.break_four_ways()
        self.open()
        titles = ["! error ramp.frag:", "✕ fail Edges moved", "✕ fail A colour changed", "? missing No reference yet"]
        cards = self.all(".cause")
        self.assertEqual([card.text[:len(title)] for card, title in zip(cards, titles)], titles)
        self.assertEqual(len(cards), 4)
        self.assertLess(max(card.rect["y"] + card.rect["height"] for card in cards), 800)

    def test_links_reload_and_back(self):
        self.break_four_ways()
        self.call("env", "GALLIUM_DRIVER=softpipe", TOONBENCH, "check", "--device", "softpipe", "--out", "b", status=1)
        self.call(TOONBENCH, "report", "reports/latest", "b", "--out", "both", status=1)
        for site in self.sites():
            self.open("both", "#device=2&q=teapot&mark=fail&case=smooth/teapot&view=difference", site)
            for _ in range(2):
                self.wait_for("#stage", "Orange fails")
                self.assertEqual((self.text("#shown"), self.all("#search")[0].get_property("value")), ("2 of 10", "teapot"))
                self.assertIn("softpipe", self.text("#summary"))
                self.browser.refresh()
            self.all("#close")[0].click()
            Select(self.all("#device")[0]).select_by_index(0)
            self.assertNotIn("softpipe", self.text("#summary"))
            self.browser.get("about:blank")
            self.browser.back()
            self.browser.back()
            self.wait_for("#summary", "softpipe")
            self.assertEqual(self.all("#device")[0].get_property("value"), "2")
            self.browser.back()
            self.wait_until(lambda: self.all("dialog")[0].get_property("open"))

    def test_keys_outlive_a_compile_error_and_a_hidden_slider(self):
        self.break_four_ways()
        for site in self.sites():
            self.open(place="#case=toon/teapot", site=site)
            self.wait_until(lambda: self.all("#stage canvas"))
            self.all("#view-slider")[0].click()
            for case in ("ramp/sphere", "ramp/teapot", "bands/sphere"):
                self.press(Keys.ARROW_RIGHT)
                self.wait_for("#case-title", case)
            self.all("#divider")[0].click()
            self.press("3", "4")
            self.wait_for("#stage", "Orange fails")
            self.press(Keys.ARROW_LEFT)
            self.wait_for("#case-facts", "oops")

    def test_nothing_overflows_a_phone(self):
        self.break_four_ways()
        self.call(TOONBENCH, "run", "--filter", "*/sphere", status=1)
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {"width": 390, "height": 800, "deviceScaleFactor": 1, "mobile": True})
        self.addCleanup(self.browser.execute_cdp_cmd, "Emulation.clearDeviceMetricsOverride", {})
        for site in self.sites():
            self.open(site=site)
            self.assertEqual(self.browser.execute_script("return document.documentElement.scrollWidth"), 390)
            self.assertLess(self.all("#search")[0].rect["y"], 120)
            self.assertGreaterEqual(self.all("#charts svg text")[0].rect["height"], 12)
            self.inspect(".cause .pictures", "bands/sphere")
            self.assertEqual(self.all("dialog")[0].get_property("scrollWidth"), 390)
            self.all("#next")[0].click()
            self.wait_for("#case-title", "smooth/sphere")

    def test_marks_have_counts_and_an_interval_is_drawn_whole(self):
        time = {"time_ns": {"median": 3e6, "low": 2.62e6, "high": 5.36e6}, "ranking": "r", "group": "r", "rank": 1, "relative": {"median": 1}}
        waived = [{"kind": "pow", "waiver": "known"}]
        cases = [time | {"status": "pass"}, {"status": "skipped"}, {"status": "undecided"}, {"status": "pass", "undefined": waived},
                 {"status": "pass", "against": {"verdict": "same", "identical": True}}]
        run = {"schema": 1, "identity": {}, "device": {"renderer": "x"}, "cases": [case | {"id": f"v{i}/m"} for i, case in enumerate(cases)]}
        Path("some.json").write_text(json.dumps(run))
        self.call(TOONBENCH, "report", "some.json", status=3)
        self.open()
        self.assertEqual([chip.text for chip in self.all(".chip")], ["≈ 1 undecided", "– 1 skipped", "✓ 3 pass", "§ 1 waived", "= 1 identical"])
        ticks = {tick.text: float(tick.get_dom_attribute("x")) for tick in self.all("#charts .tick")}
        end = self.browser.execute_script("const box = document.querySelector('.whisker').getBBox(); return box.x + box.width")
        self.assertAlmostEqual(6 * (end - ticks["0"]) / (ticks["6 ms"] - ticks["0"]), 5.36, delta=0.01)
        self.all(".chip")[3].click()
        self.wait_for("#shown", "1 of 5")

    def test_hostile_names_and_messages_stay_text(self):
        Path("bad.frag").write_text("#error </script><script>alert(2)</script>\n")
        with open("suite.toml", "a") as suite:
            suite.write(f"[variants.{json.dumps(HOSTILE)}]\nextends = 'toon'\n[variants.bad]\nfragment = 'bad.frag'\n")
        self.call(TOONBENCH, "run", status=1)
        self.open()
        self.assertIn(HOSTILE + "/sphere", self.text("#findings"))
        self.assertIn("</script><script>alert(2)", self.text("#findings"))
        self.assertEqual(self.all("img[onerror]"), [])
        WebDriverWait(self.browser, 20).until(lambda _: self.all(".cause img")[0].get_property("naturalWidth") == 512)
        self.call("sh", "-c", self.text(".cause .command code").replace("toonbench", str(TOONBENCH), 1))
        self.assertTrue((Path("references") / HOSTILE / "sphere.png").exists())

    def test_draws_every_chart(self):
        sweep = "sweep = { size = [[48, 48], [64, 64]], defines.LEVELS = [2, 3] }\nstudy.quality = 'bands'\nmeshes = ['cube']"
        self.edit("suite.toml", "meshes = [", sweep + " # ")
        with open("suite.toml", "a") as suite:
            suite.write("[variants.twice]\nextends = 'toon'\npasses = [{}, {}]\n")
        self.call(TOONBENCH, "bench", "--out", "a")
        self.call("env", "GALLIUM_DRIVER=softpipe", TOONBENCH, "bench", "--device", "softpipe", "--out", "b")
        self.call(TOONBENCH, "report", "a", "b", "--out", "both")
        self.open("both")
        self.assertCountEqual([title.text for title in self.all("#charts h3")], ["Ranked cost", "Cost by pass", "Cost against LEVELS", "Cost against resolution"])
        self.assertEqual([title.text for title in self.all("#findings h2")][:3], ["What to ship", "The methods", "Cost against aliasing"])
        self.assertEqual((len(self.all("#trades svg")), len(self.all("#findings section:nth-child(2) img"))), (2, 3))
        self.assertRegex(self.text(".versus"), r"2: ✓ [\d.,]+ .s[\d.,]+× as long")
        Select(self.all("#device")[0]).select_by_index(1)
        self.assertIn("softpipe", self.text("#facts"))

    def commit(self, subject):
        self.call("git", "add", "*.frag", "*.toml", "references")
        self.call("git", "-c", "user.name=test", "-c", "user.email=test@example.org", "commit", "-qm", subject)

    def test_shows_what_a_gate_and_a_history_found(self):
        self.edit("suite.toml", "512, 512", "96, 96")
        self.call(TOONBENCH, "accept")
        self.call("git", "init", "-q")
        self.commit("first")
        self.edit("toon.frag", "band), 1.0);", "band), 1.0);\nfor (int i = 0; i < 900; ++i) color.r += 1e-3 * sin(color.r + light);")
        self.call(TOONBENCH, "accept")
        self.commit(HOSTILE)
        self.call(TOONBENCH, "run", "--against", "HEAD~1", "--allow-slower", "toon/sphere", status=1)
        self.open()
        self.assertRegex(self.text("#facts"), "2 slower, 2 identical")
        self.assertIn("allowed", self.text("#findings svg"))
        self.assertEqual([image.get_attribute("alt") for image in self.all(".replaced img")][:2], ["toon/sphere, before", "toon/sphere, after"])
        self.call(TOONBENCH, "history", "--range", "HEAD~1..HEAD")
        self.open()
        self.assertEqual(self.text("h1"), "The cost stepped at 1 of 1 commits")
        self.assertIn(HOSTILE, self.text("table"))
        self.assertIn(self.call("git", "rev-parse", "HEAD")[:7] + " +", self.text("#findings svg"))
        self.edit("suite.toml", "size", "poses.front = {}\nsize")
        self.call(TOONBENCH, "bench", "--against", "HEAD", status=3)
        self.open()
        self.assertEqual(self.text("h1"), "≈ 4 of 4 cases undecided")

    def test_five_thousand_cases_come_in_pages(self):
        cases = [{"id": f"v{i // 4}/m{i % 4}", "variant": f"v{i // 4}", "status": "fail", "message": "changed"} for i in range(5000)]
        Path("many.json").write_text(json.dumps({"schema": 1, "device": {"renderer": "x"}, "cases": cases}))
        self.assertLess(len(self.call(TOONBENCH, "report", "many.json", status=1).splitlines()), 50)
        for site in self.sites():
            self.open(site=site)
            self.assertEqual((len(self.all(".cause")), len(self.all(".tile"))), (1, 200))
            self.all("#search")[0].send_keys("v1249/")
            self.assertEqual(self.text("#shown"), "4 of 5000")
            self.open(place="#case=v1200/m3", site=site)
            self.wait_for("#case-title", "v1200/m3")


unittest.main()
