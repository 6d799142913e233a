"""The HTML report in headless Chromium."""

import os
import shutil

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys

from support import BUILD, ROOT, CommandTest

WIDE, NARROW = 1280, 360
MARKUP = ["</script><script>window.owned=1</script>", "<img/src=x/onerror=window.owned=1>",
          "<!--<script>", "&lt;b&gt;", "\"'><svg/onload=window.owned=1>", "{{}}", "\u202eevil",
          "(" + "long" * 40 + ")"]
BROKEN_VALUES = r"undefined|NaN|null|\[object"
FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
         "--disable-background-networking", "--disable-component-update"]


class Report(CommandTest):
    @classmethod
    def setUpClass(cls):
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        for flag in FLAGS + (["--no-sandbox"] if os.geteuid() == 0 else []):
            options.add_argument(flag)
        cls.browser = webdriver.Chrome(service=Service(shutil.which("chromedriver")),
                                       options=options)
        cls.addClassCleanup(cls.browser.quit)

    def tearDown(self):
        self.assertEqual(self.browser.get_log("browser"), [])

    def learn_cafe(self):
        for name, *options in ["monday.txt"], ["tuesday.csv", "--column=order"], ["wednesday.txt"]:
            self.gramstore("learn", self.STORE, "--each-file", ROOT / "examples" / name, *options)

    def learn_markup(self):
        def orders(things):
            return [f"{who} {verb} {thing} {when}" for who in ("we", "they", "you")
                    for verb in ("type", "paste") for thing in things for when in ("now", "then")]
        self.learn(orders(["this", "that", "it"]), "--tokens", "spaces")
        self.learn(orders(MARKUP), "--tag", "<i>tag", "--message", MARKUP[0])

    def open_report(self, width=WIDE):
        self.gramstore("report", self.STORE, "-o", "report.html")
        self.resize(width, 900)
        self.browser.get((self.folder / "report.html").as_uri())

    def resize(self, width, height):
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": width, "height": height, "deviceScaleFactor": 1, "mobile": False})

    def value(self, expression):
        return self.browser.execute_script(f"return {expression}")

    def all(self, selector):
        return self.browser.find_elements(By.CSS_SELECTOR, selector)

    def text(self, selector):
        return self.all(selector)[0].get_attribute("textContent")

    def press(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()

    def tab_to(self, selector):
        for _ in range(300):
            self.press(Keys.TAB)
            if self.value(f"document.activeElement.matches('{selector}')"):
                return
        self.fail(f"the Tab key does not reach {selector}")

    def photograph(self, name, width):
        (BUILD / "screenshots").mkdir(exist_ok=True)
        self.resize(width, self.value("document.documentElement.scrollHeight"))
        self.browser.save_screenshot(str(BUILD / "screenshots" / f"{name}.png"))

    def test_every_section_shows_the_store_and_nothing_is_fetched(self):
        self.learn_cafe()
        self.open_report()
        self.assertEqual(self.browser.title, "store.db, version 3 wednesday")
        self.assertIn("sentences1,100", self.text("#totals"))
        self.assertEqual([len(line.get_attribute("points").split(",")) // 2
                          for line in self.all("#curves polyline")], [3, 3, 3, 3, 3, 2, 2, 2])
        self.assertEqual(len(self.all("[role=option]")),
                         len(self.json("types", self.STORE, "--all")["types"]))
        self.assertTrue(self.all("#type-detail mark"))
        self.assertIn("matcha", [mark.text for mark in self.all("#diff mark")])
        self.assertEqual(" ".join(word.text for word in self.all("#tree .word")),
                         self.text("#sentence option"))
        self.assertTrue(self.all("#lifelines .create"))
        self.assertNotRegex(self.text("main"), BROKEN_VALUES)
        self.assertEqual(self.value("performance.getEntriesByType('resource').length"), 0)
        self.photograph("wide", WIDE)

    def test_the_keyboard_reaches_everything(self):
        self.learn_cafe()
        self.open_report()
        self.tab_to("#version")
        self.press(Keys.ARROW_LEFT)
        self.assertEqual(self.text("#version-name"), "2 tuesday")
        self.assertEqual(self.text("#curves figcaption"), "Sentences700")
        self.press(Keys.TAB, Keys.ENTER)
        self.tab_to("#search")
        self.assertEqual(len(self.all("#versions tr")), 4)
        first = self.text("#type-detail h3")
        self.press(Keys.ARROW_DOWN)
        self.assertNotEqual(self.text("#type-detail h3"), first)
        self.press("MOCHA")
        self.assertIn("mocha", self.text("#type-detail .chips"))
        self.tab_to(".tree-link")
        self.press(Keys.ENTER)
        self.assertIn(" ".join(word.text for word in self.all("#tree .word")),
                      " ".join(self.text("#type-detail .items").split()))
        self.tab_to("#step")
        self.press(Keys.ARROW_DOWN)
        self.assertNotIn("matcha", self.text("#diff"))
        self.tab_to("#lifelines a")
        title = self.browser.switch_to.active_element.text
        self.press(Keys.ENTER)
        self.assertEqual(self.text("#type-detail h3"), title)
        self.assertEqual(self.value("document.activeElement.id"), "type-list")

    def test_markup_stays_text(self):
        self.learn_markup()
        self.open_report()
        self.assertIn("<i>tag", self.text("h1"))
        self.all("summary")[0].click()
        for word in MARKUP:
            self.all("#search")[0].clear()
            self.all("#search")[0].send_keys(word)
            self.assertIn(word.replace("\u202e", "\\u202e"), self.text("#type-detail"))
        for option in self.all("#sentence option"):
            option.click()
        self.assertIsNone(self.value("window.owned"))
        self.assertEqual(self.all("main img, main script, i"), [])
        self.photograph("markup", WIDE)

    def test_a_narrow_screen_needs_no_sideways_scrolling(self):
        for name, learn in ("narrow", self.learn_cafe), ("narrow-markup", self.learn_markup):
            learn()
            self.open_report(NARROW)
            self.all("summary")[0].click()
            self.assertLessEqual(self.value("document.documentElement.scrollWidth"), NARROW)
            self.photograph(name, NARROW)
            (self.folder / self.STORE).unlink()

    def test_the_search_finds_a_rare_word(self):
        names = [f"name{n}" for n in range(60)]
        self.learn([f"{verb} {name} now" for verb in ("call", "text", "ping", "ask")
                    for name in names * 3 + ["Methuselah"]])
        self.open_report()
        self.assertNotIn("Methuselah", self.text("#type-list"))
        self.all("#search")[0].send_keys("methuselah")
        self.assertIn("Rarer members that matchMethuselah", self.text("#type-detail"))

    def test_stores_with_an_unusual_history(self):
        examples = ROOT / "examples"
        for verb, *rest in [["import", examples / "cafe.cfg"], ["learn", examples / "monday.txt"],
                            ["learn", "--rebuild", "--method=emile"], ["revert", "1"],
                            ["revert", "2"], ["prune", "--before=3"]]:
            self.gramstore(verb, self.STORE, *rest)
            self.open_report()
            for option in self.all("#step option"):
                option.click()
                self.assertNotRegex(self.text("main"), BROKEN_VALUES)
            self.assertTrue(self.all("#type-detail h3"))
            self.assertNotRegex(self.text("main"), BROKEN_VALUES)

    def test_a_store_of_one_sentence(self):
        self.learn(["hello there"])
        self.open_report()
        self.assertIn("only one version", self.text("#diff"))
        self.assertEqual([word.text for word in self.all("#tree .word")], ["hello", "there"])
