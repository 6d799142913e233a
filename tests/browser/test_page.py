"""The HTML report in headless Chromium."""

import os
import shutil

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

from stores import EXAMPLES, StoreTest
from support import BUILD

WIDE, NARROW = 1280, 360
MARKUP = ["</script><script>window.owned=1</script>", "<img/src=x/onerror=window.owned=1>",
          "<!--<script>", "&lt;b&gt;", "\"'><svg/onload=window.owned=1>", "{{}}",
          "__proto__", "%zz/#?", "\u202eevil",
          "(" + "long" * 40 + ")"]
BROKEN = r"undefined|NaN|null|Infinity|\[object|Not on this page|(?<!')\{T\d+\}"
# Follows links from the start, up to so many for each view, and notes what each address shows.
CRAWL = """
const waiting = ["#/"], seen = new Set(waiting), taken = new Map(), pages = [];
for (const hash of waiting) {
  history.replaceState({}, "", hash);
  dispatchEvent(new PopStateEvent("popstate"));
  const links = [...document.querySelectorAll("a[href]")];
  pages.push({ hash, text: document.querySelector("main").textContent,
    entries: document.querySelectorAll("main li, main td").length,
    foreign: document.querySelectorAll("main img, main script, i").length,
    width: document.documentElement.scrollWidth, links: links.map(link => link.textContent) });
  for (const next of links.map(link => link.getAttribute("href"))) {
    const view = next.split("/")[1];
    if (!seen.has(next) && taken.set(view, (taken.get(view) ?? 0) + 1).get(view) <= 20)
      waiting.push(next);
    seen.add(next);
  }
}
return pages;
"""
FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
         "--disable-background-networking", "--disable-component-update"]


class Report(StoreTest):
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

    def learn_markup(self):
        def orders(things):
            return [f"{who} {verb} {thing} {when}" for who in ("we", "they", "you")
                    for verb in ("type", "paste") for thing in things for when in ("now", "then")]
        self.learn(orders(["this", "that", "it"]), "--tokens", "spaces")
        self.learn(orders(MARKUP), "--tag", "<i>tag", "--message", MARKUP[0])

    def open_report(self, width=WIDE):
        self.gramstore("report", self.STORE, "-o", "report.html")
        self.resize(width, 900)
        self.browser.get("about:blank")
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

    def await_title(self, title):
        WebDriverWait(self.browser, 10, 0.02).until(lambda _: self.text("h1") == title, title)

    def follow(self, text, title):
        self.browser.find_element(By.LINK_TEXT, text).click()
        self.await_title(title)

    def choose(self, menu, option, title):
        Select(self.all(menu)[0]).select_by_visible_text(option)
        self.await_title(title)

    def chosen(self, menu):
        return Select(self.all(menu)[0]).first_selected_option.text

    def search(self, text):
        self.all("#search")[0].send_keys(Keys.CONTROL, "a", Keys.NULL, text)

    def photograph(self, name, width=WIDE):
        (BUILD / "screenshots").mkdir(exist_ok=True)
        self.resize(width, self.value("document.body.scrollHeight"))
        self.browser.save_screenshot(str(BUILD / "screenshots" / f"{name}.png"))

    def assert_sound(self, name):
        """At a phone's width, every view is whole, fits, and shows no type by its id alone."""
        self.open_report(NARROW)
        self.photograph(f"{name}-narrow", NARROW)
        for page in self.browser.execute_script(CRAWL):
            with self.subTest(page["hash"]):
                self.assertNotRegex(page["text"], BROKEN)
                self.assertLessEqual(page["width"], NARROW)
                self.assertEqual(page["foreign"], 0)
                self.assertNotRegex("\n".join(page["links"]), r"(?m)^T\d+$")
                self.assertTrue(page["entries"] or not page["hash"].startswith("#/type/"))
        self.open_report()
        self.assertEqual(self.value("performance.getEntriesByType('resource').length"), 0)
        self.photograph(name)

    def headings(self):
        return [heading.text for heading in self.all("h2")]

    def test_prose_leads_with_classes_and_phrases(self):
        self.learn_books()
        self.assert_sound("prose")
        self.assertEqual(self.headings()[:3], ["What stands out", "Word classes", "Phrases"])
        self.assertIn("978 sentences", self.text(".lead"))
        self.assertIn("The most novel batches", self.text(".card"))
        self.assertIn("Noun phrases", self.text("main"))
        node = self.all(".tree a")[2]
        role = node.find_element(By.TAG_NAME, "text").text
        node.click()
        WebDriverWait(self.browser, 10).until(lambda _: "Commonest members" in self.headings())
        self.assertIn(role, self.text("main p").lower())
        self.assertTrue(self.all(".quote mark"))
        self.photograph("type")

    def test_a_log_leads_with_templates_and_shows_a_new_one(self):
        self.learn_log()
        self.assert_sound("log")
        self.assertEqual(self.headings()[:2], ["What stands out", "Templates"])
        self.follow("What is new", "What is new in wednesday")
        self.assertEqual(self.headings()[0], "New templates")
        newest = self.text("td .template")
        self.follow("What differs", "What differs between wednesday and tuesday")
        self.assertIn("Only in wednesday", self.headings())
        self.assertIn(newest, self.text("table"))
        self.photograph("log-differs")

    def test_utterances_lead_with_frames_and_slots(self):
        self.learn_utterances()
        self.assert_sound("utterances")
        self.assertIn("Kinds of sentence, and their commonest frames", self.headings())
        self.assertIn("Slots, and their commonest values", self.headings())
        self.assertTrue(self.all(".template .slot"))

    def test_a_format_leads_with_railroad_diagrams(self):
        self.learn_format()
        self.assert_sound("format")
        self.assertEqual(self.headings()[0], "Rules")
        self.assertIn("[0-9]+", [each.text for each in self.all(".railroad .pattern")])
        self.assertIn("{", [each.text for each in self.all(".railroad .text")])

    def test_the_other_methods(self):
        for method in "egrids", "emile":
            self.learn_cafe("--method", method)
            self.assert_sound(method)
            self.follow("What is new", "What is new in wednesday")
            self.assertIn("matcha", [mark.text for mark in self.all("mark")])
            (self.folder / self.STORE).unlink()

    def test_any_two_books_are_compared_and_back_and_a_shared_address_bring_them_again(self):
        self.learn_books()
        self.open_report()
        self.follow("What differs", "What differs between mark and jonah")
        self.choose("#left", "esther", "What differs between esther and jonah")
        self.choose("#right", "ruth", "What differs between esther and ruth")
        more_in_esther, more_in_ruth = (card.text for card in self.all(".card")[:2])
        self.assertRegex(more_in_esther,
                         r"king \d+ times in esther .*never in ruth\n.* esther.txt:")
        self.assertIn("Naomi", more_in_ruth)
        self.photograph("differs")
        shared, shown = self.browser.current_url, self.text("main")
        self.follow("Naomi", "“Naomi”")
        self.browser.back()
        self.await_title("What differs between esther and ruth")
        self.browser.back()
        self.await_title("What differs between esther and jonah")
        self.assertEqual((self.chosen("#left"), self.chosen("#right")), ("esther", "jonah"))
        self.browser.get("about:blank")
        self.browser.get(shared)
        self.assertEqual(self.text("main"), shown)

    def test_a_search_opens_the_words_own_class_and_is_one_step_back(self):
        self.learn_books()
        self.open_report(NARROW)
        self.search("jonah")
        self.assertEqual(self.headings()[0], "Jonah")
        found = self.all(".entry .card h3 a")[0].get_attribute("href").rsplit("/", 1)[1]
        owners = self.json("types", self.STORE, "--word", "Jonah")["types"]
        self.assertIn(found, [each["type"] for each in owners[:2]])
        self.photograph("search", NARROW)
        self.browser.back()
        self.await_title("What is in here")
        self.assertEqual(self.all("#search")[0].get_attribute("value"), "")

    def test_the_keyboard_reaches_the_views_and_stays_in_a_menu(self):
        self.learn_cafe()
        self.open_report()
        self.tab_to('nav a[href="#/new"]')
        self.press(Keys.ENTER)
        self.await_title("What is new in wednesday")
        self.tab_to("#batch")
        for day in "tuesday", "monday":
            self.press(Keys.ARROW_UP)
            self.await_title(f"What is new in {day}")
        self.assertRegex(self.text("main"), r"Hatched: not measured")

    def test_markup_stays_text(self):
        self.learn_markup()
        self.assert_sound("markup")
        self.assertIn("<i>tag", self.text("main"))
        for word in MARKUP:
            self.search(word)
            self.assertEqual(self.text(".entry h2"), word.replace("\u202e", "\\u202e"))
        self.assertIsNone(self.value("window.owned"))

    def test_an_address_that_leads_nowhere_says_so(self):
        self.learn(["hello there"])
        self.assert_sound("one-sentence")
        start = self.browser.current_url.split("#")[0]
        for place in "type/T999", "new/7", "tree/length", "rule/x", "constructor", "word/%e":
            self.browser.get("about:blank")
            self.browser.get(f"{start}#/{place}")
            self.assertEqual(self.text("h1"), "Not on this page")

    def test_stores_with_an_unusual_history(self):
        for verb, *rest in [["import", EXAMPLES / "cafe.cfg"], ["learn", EXAMPLES / "monday.txt"],
                            ["learn", EXAMPLES / "wednesday.txt"],
                            ["learn", "--rebuild"], ["revert", "1"],
                            ["revert", "3"], ["prune", "--before=4"], ["forget", "2"]]:
            self.gramstore(verb, self.STORE, *rest)
            self.assert_sound(verb)
