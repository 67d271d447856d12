"""One dealt Quick game against the computer in Firefox, and one in WebKit, with real mouse input.

Needs firefox-esr, geckodriver, WebKitWebDriver (Debian's webkit2gtk-driver) and xvfb on PATH.

xvfb-run -a uv run --dev --with selenium python -m benchmarks.other_browsers [firefox] [webkit]
"""

import shutil
import sys
import tempfile
from collections import Counter
from pathlib import Path

from selenium import webdriver
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from machiavelli import Rules, best_play, is_meld
from tests.harness.server import Server

PATIENCE_SECONDS = 60
WATCH_FOR_ERRORS = """
    window.problems = [];
    addEventListener("error", (event) => problems.push(event.message));
    addEventListener("unhandledrejection", (event) => problems.push(String(event.reason)));
    addEventListener("securitypolicyviolation", (event) => problems.push(event.violatedDirective));
"""
READ_CARDS = """
    const cardsIn = (part) => [...part.querySelectorAll("[data-card]")].map((c) => c.dataset.card);
    const melds = [...document.querySelectorAll("[data-zone=table] [data-meld]")];
    return [melds.map(cardsIn), cardsIn(document.querySelector("[data-zone=hand]"))];
"""
IS_STILL = "return document.getAnimations().every((each) => each.playState !== 'running')"


def program(name):
    return shutil.which(name) or sys.exit(f"{name} is not on PATH.")


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr")
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit():
    return webdriver.WebKitGTK(service=webdriver.WebKitGTKService(program("WebKitWebDriver")))


class Player:
    def __init__(self, driver):
        self.driver = driver
        self.patience = WebDriverWait(driver, PATIENCE_SECONDS, poll_frequency=0.1)
        self.turns = Counter()

    def find(self, selector):
        return self.patience.until(lambda driver: driver.find_element(By.CSS_SELECTOR, selector))

    def press(self, selector):
        """A button that has just changed takes no press for a moment."""
        button = self.find(f"{selector}:enabled")
        self.patience.until(lambda _: button.value_of_css_property("pointer-events") != "none")
        button.click()

    def settle(self):
        self.patience.until(lambda driver: driver.execute_script(IS_STILL))

    def drag(self, card, onto):
        self.settle()
        source, target = (self.find(f'[data-card="{name}"]') for name in (card, onto))
        # By the corner, which the next card of the fan leaves free.
        corner = (10 - source.size["width"] // 2, 12 - source.size["height"] // 2)
        gesture = ActionChains(self.driver, duration=50)
        gesture.move_to_element_with_offset(source, *corner).click_and_hold()
        gesture.move_by_offset(0, -20).move_to_element(target).release().perform()
        self.find(f'[data-meld]:has([data-card="{onto}"]) [data-card="{card}"]')

    def take_turn(self):
        table, hand = self.driver.execute_script(READ_CARDS)
        fits = [
            (card, meld[0]) for card in hand for meld in table if is_meld([*meld, card], Rules())
        ]
        if fits:
            self.drag(*fits[0])
        if best_play(*self.driver.execute_script(READ_CARDS), Rules()).laid:
            self.press("[data-action=hint]")
            self.press("[data-hint=finish]")
            self.turns["hints applied"] += 1
        elif not fits:
            self.press("[data-action=draw]")
            self.turns["draws"] += 1
            return
        self.turns["drags"] += bool(fits)
        self.press("[data-action=play]")

    def play(self, url):
        self.driver.set_window_size(1280, 800)
        self.driver.get(url)
        self.press("[data-action=computer]")
        self.press("[data-action=confirm]")
        self.find("[data-zone=hand] [data-card]")
        self.driver.execute_script(WATCH_FOR_ERRORS)
        while self.find("#verdict, [data-action=draw]:enabled").tag_name == "button":
            self.take_turn()
        self.settle()
        return self.find("#verdict").text, self.driver.execute_script("return problems")


def main():
    browsers = {"firefox": firefox, "webkit": webkit}
    sound = True
    with tempfile.TemporaryDirectory() as folder:
        server = Server(folder).start()
        try:
            for name in sys.argv[1:] or browsers:
                with browsers[name]() as driver:
                    player = Player(driver)
                    picture = Path(tempfile.gettempdir(), f"machiavelli-{name}.png")
                    try:
                        verdict, problems = player.play(server.url)
                    finally:
                        driver.save_screenshot(picture)
                    print(f"{name} {driver.capabilities['browserVersion']}: {verdict}")
                    print(f"  {dict(player.turns)}; page errors: {problems or 'none'}; {picture}")
                    sound = sound and not problems and player.turns["drags"] > 0
        finally:
            server.kill()
    return 0 if sound else 1


if __name__ == "__main__":
    sys.exit(main())
