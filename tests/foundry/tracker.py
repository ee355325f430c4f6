"""Foundry's combat tracker, as one user sees it."""

from playwright.sync_api import expect

from foundry.play import press


class Tracker:
    def __init__(self, seat):
        self.seat = seat
        self.whole = seat.page.locator("#combat")
        self.names = self.whole.locator(".name")

    def row(self, name):
        return self.whole.locator(f'[data-combatant-id="{name}"]')

    def left(self, name):
        return self.row(name).locator(".hb-left")

    def begin(self, seed=1):
        self.seat.evaluate("sessionStorage.setItem('housebook.seed.fight', argument)", seed)
        self.press("Begin Combat")

    def press(self, text, name=None):
        self.seat.rest()
        press(self.row(name) if name else self.whole, text)

    def next(self):
        """The host's press of Next Turn, and all that follows from it."""
        self.seat.rest()
        self.seat.evaluate("game.combats.get('fight').nextTurn().then(standIn.rest)")

    def shows(self, number, name, left=None):
        self.seat.table.seats[0].rest()
        expect(self.whole.locator("header strong")).to_have_text(f"Round {number}")
        expect(self.whole.locator(".active .name")).to_have_text([name] if name else [])
        if left is not None:
            expect(self.left(name)).to_have_text(left)
