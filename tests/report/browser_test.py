import json
import os
import shutil
import unittest
from pathlib import Path

from project import TOONBENCH, Project, open_chromium
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.ui import Select, WebDriverWait

HOSTILE = "<img src=x onerror=alert(1)><!--&#%41 \"$'"


class Report(Project):
    @classmethod
    def setUpClass(cls):
        cls.browser = cls.enterClassContext(open_chromium("disable-gpu", "window-size=1300,1000"))

    def tearDown(self):
        self.assertEqual(self.browser.get_log("browser"), [])

    def open(self, folder="reports/latest"):
        self.browser.get((self.folder / folder / "index.html").as_uri())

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
        self.assertIn("band colour #F5A45D became #F5B45D", self.text(".failure"))
        self.assertEqual(self.text(".failure code"), "toonbench accept --filter toon/sphere")
        self.press("/", "teapot")
        self.assertEqual(len(self.all(".tile")), 2)
        Select(self.all("#status")[0]).select_by_value("fail")
        self.assertEqual([tile.get_attribute("title") for tile in self.all(".tile")], ["toon/teapot: fail"])
        light = self.all("body")[0].value_of_css_property("background-color")
        self.all("#theme")[0].click()
        self.assertNotEqual(self.all("body")[0].value_of_css_property("background-color"), light)

    def test_views_zoom_and_pixel_values(self):
        self.edit("suite.toml", 'litColor = "#F5A45D"', 'litColor = "#F5B45D"')
        self.call(TOONBENCH, "check", status=1)
        old, new = [0xF5, 0xA4, 0x5D, 255], [0xF5, 0xB4, 0x5D, 255]
        self.open()
        self.all(".failure button")[0].click()
        self.wait_for("#case-title", "toon/sphere")
        self.assertEqual(len(self.all("#stage canvas")), 2)
        ActionChains(self.browser).move_to_element(self.all("#stage canvas")[0]).perform()
        self.assertRegex(self.text("#pixel"), r"^\(25\d, 25\d\): reference #F5A45D .*this run #F5B45D")
        self.press("2")
        self.assertEqual((self.shown_colour(0.49), self.shown_colour(0.51)), (old, new))
        self.press("]")
        self.assertEqual(self.shown_colour(0.51), old)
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
        self.assertFalse(self.all("dialog")[0].get_property("open"))

    def test_hostile_names_and_messages_stay_text(self):
        Path("bad.frag").write_text("#error </script><script>alert(2)</script>\n")
        with open("suite.toml", "a") as suite:
            suite.write(f"[variants.{json.dumps(HOSTILE)}]\nextends = 'toon'\n[variants.bad]\nfragment = 'bad.frag'\n")
        self.call(TOONBENCH, "run", status=1)
        self.open()
        self.assertIn(HOSTILE + "/sphere", self.text("#findings"))
        self.assertIn("</script><script>alert(2)", self.text("#findings"))
        self.assertEqual(self.all("img[onerror]"), [])
        WebDriverWait(self.browser, 20).until(lambda _: self.all(".failure img")[0].get_property("naturalWidth") == 512)
        self.call("sh", "-c", self.text(".failure code").replace("toonbench", str(TOONBENCH), 1))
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
        self.assertCountEqual([title.text for title in self.all("#charts h3")], [
            "Ranked cost", "Cost by pass", "Cost against LEVELS", "Cost against resolution",
            "Cost against quality", "Devices side by side"])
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

    def test_two_thousand_cases_come_in_pages(self):
        cases = [{"id": f"v{i // 4}/m{i % 4}", "status": "fail", "message": "changed"} for i in range(2000)]
        Path("many.json").write_text(json.dumps({"schema": 1, "device": {"renderer": "x"}, "cases": cases}))
        self.call(TOONBENCH, "report", "many.json", status=1)
        self.open()
        self.assertEqual((len(self.all(".failure")), len(self.all(".tile"))), (10, 200))
        self.all("#search")[0].send_keys("v499/")
        self.assertEqual(self.text("#shown"), "4 of 2000")


unittest.main()
