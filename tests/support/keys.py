"""Filling in forms as people do: with the pointer, the keys and the focus."""

from playwright.sync_api import expect


def type_in(box, text):
    """Clicks the box, and types over what it holds."""
    box.click()
    box.page.keyboard.press("ControlOrMeta+a")
    box.page.keyboard.press("Backspace")
    box.page.keyboard.type(text)


def choose(menu, value):
    """Moves through a menu with the arrow keys, past every option above the one wanted."""
    menu.locator(f'option[value="{value}"]').wait_for(state="attached")
    expect(menu).to_be_visible()
    place = menu.evaluate("(menu, value) => [...menu.options].findIndex((o) => o.value === value)", value)
    menu.press("Home")
    for _ in range(place):
        menu.page.keyboard.press("ArrowDown")
    expect(menu).to_have_value(value)


def pick(box, name):
    """Types a name into a search box, and clicks it in the list."""
    type_in(box, name)
    box.page.get_by_role("option", name=name).first.click()
