"""Using the workbench as a GM does, by keyboard."""

from playwright.sync_api import expect

PHONE = {"width": 360, "height": 700}


class Saver:
    def __init__(self, file, bridge):
        self._file, self._bridge = file, bridge

    def __call__(self, text):
        if text != self._file.read_text():
            with self._bridge.client() as client:
                self._file.write_text(text)
                client.notification()


def box(page, path):
    return page.locator(f"[data-path='{path}'] :is(input, select)").first


def die(page, name):
    return page.locator(f"[data-roll='{name}'] input")


def figure(page, name):
    return page.locator(f"[data-of='{name}'] figcaption p")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).press("Enter")


def enter(locator, text):
    """Types over what a box holds, and leaves it."""
    locator.press("Control+a")
    keys = locator.page.keyboard
    keys.type(text) if text else keys.press("Delete")
    keys.press("Tab")


def unfold(page, selector):
    page.locator(f"{selector} summary").first.press("Enter")


def fill_in(page, health="20", weapon="Sabre"):
    enter(box(page, "target.health"), health)
    enter(box(page, "weapon"), weapon)
    expect(figure(page, "hit")).to_have_text("70%")


def give_dice(page, **dice):
    unfold(page, ".hb-dice")
    for name, text in dice.items():
        expect(die(page, name)).to_be_enabled()  # Not until the bridge has said that the roll can be made.
        enter(die(page, name), text)


def add_chart(page, words):
    page.get_by_label("Add a chart").press_sequentially(words)
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")


def choose_action(page, letters):
    page.locator("#action").press_sequentially(letters)


def open_editor(page):
    """Gives its text box, with the cursor at the end."""
    press(page, "Edit rules")
    page.locator("#text").press("Control+End")
    return page.locator("#text")


def is_in_view(locator):
    """Whether all of it is on the screen, with nothing over it."""
    return locator.evaluate("""element => {
      const { left, right, top, bottom } = element.getBoundingClientRect();
      const foremost = [top + 2, bottom - 2].map((y) => document.elementFromPoint((left + right) / 2, y));
      return foremost.every((each) => element.contains(each));
    }""")
