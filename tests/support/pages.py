"""A page in the browser, used as a player would."""

import time

from chromium import emulate


class Page:
    def __init__(self, browser, path):
        self.browser, self.path, self.run = browser, path, browser.execute_script
        self.send, self.clock = browser.execute_cdp_cmd, time.time()

    def open(self, html, address="", **screen):
        self.path = self.path.with_stem(f"{self.path.stem}-")  # So it is loaded afresh.
        self.path.write_text(html, "utf-8")
        emulate(self.browser, **screen)
        self.browser.get(self.path.as_uri() + address)
        self.touch = screen.get("width", 600) < 600

    def find(self, selector):
        return self.browser.find_elements("css selector", selector)

    def texts(self, selector):
        program = "return [...document.querySelectorAll(arguments[0])].map((e) => e.textContent)"
        return self.run(program, selector)

    def button(self, text):
        return self.find("button")[[text in each for each in self.texts("button")].index(True)]

    def spot(self, text):
        program = """
            arguments[0].scrollIntoView({block: "nearest"});
            const box = arguments[0].getBoundingClientRect();
            return [box.x + box.width / 2, box.y + box.height / 2];
        """
        return self.run(program, self.button(text))

    def tap(self, x, y, after=1.0):
        """With a finger on a phone, else the mouse. Events carry their time, so nothing waits."""
        self.clock = max(self.clock + after, time.time() if after >= 1 else 0)
        if self.touch:
            for kind, points in [("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])]:
                event = {"type": kind, "touchPoints": points, "timestamp": self.clock}
                self.send("Input.dispatchTouchEvent", event)
        else:
            for kind in ("mousePressed", "mouseReleased"):
                event = {"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1}
                self.send("Input.dispatchMouseEvent", event | {"timestamp": self.clock})
        self.settle()

    def settle(self):
        self.browser.execute_async_script("requestAnimationFrame(() => setTimeout(arguments[0]))")

    def click(self, text, after=1.0):
        self.tap(*self.spot(text), after)

    def hold_enter(self):
        enter = {"key": "Enter", "windowsVirtualKeyCode": 13}
        for repeat in (False, True, True, True):
            down = {"type": "keyDown", "text": "\r", "autoRepeat": repeat}
            self.send("Input.dispatchKeyEvent", enter | down)
        self.send("Input.dispatchKeyEvent", enter | {"type": "keyUp"})

    def board(self):
        self.settle()
        return self.texts("#board .code, .told")

    def in_sight(self, selector):
        """Is each wholly on the screen, with nothing over it?"""
        program = """
            return [...document.querySelectorAll(arguments[0])].map((element) => {
              const box = element.getBoundingClientRect();
              return [box.top + 1, box.bottom - 1].every((y) =>
                element.contains(document.elementFromPoint(box.x + box.width / 2, y)));
            });
        """
        return set(self.run(program, selector)) == {True}

    def lines(self, selector):
        """The most lines that the children of one of these take."""
        program = """
            return Math.max(...[...document.querySelectorAll(arguments[0])].map(
              (element) => new Set([...element.children].map((child) => child.offsetTop)).size));
        """
        return self.run(program, selector)

    def press(self, keys):
        """Returns the name of what then has the focus, which must be marked and in sight."""
        for key in keys:
            self.browser.switch_to.active_element.send_keys(key)
        assert self.run("""
            const style = getComputedStyle(document.activeElement);
            const box = document.activeElement.getBoundingClientRect();
            return style.outlineStyle == "solid" && box.bottom > 0 && box.top < innerHeight;
        """)
        return self.browser.switch_to.active_element.accessible_name
