"""What people do in the stat window."""

from playwright.sync_api import expect

from foundry.play import API, press


def open_stats(seat, *tokens):
    seat.select(*tokens)
    seat.start_macro(f"return {API}.editStats()")
    return seat.window("Stats")


def save(seat):
    press(seat.window("Stats"), "Save")
    seat.rest()
    expect(seat.windows).to_have_count(0)


def row(place, path):
    return place.locator(f'[data-path="{path}"]')


def entry_box(place):
    return place.get_by_label("From the catalogue")


def open_more(place):
    place.get_by_text("More", exact=True).last.click()
