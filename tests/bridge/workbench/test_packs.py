"""Opening a pack from the first screen, and changing over to another."""

import sys

import pytest
from playwright.sync_api import expect

from support.bridge import Started
from support.duel import copy_of_duel
from support.packs import write_pack
from support.workbench import add_chart, box, choose_action, enter, figure, fill_in, open_editor, press

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Sets the home folder as Linux has it.")


def test_each_pack_has_its_own_inputs_and_draft_in_every_tab_and_opens_on_odds(tab, tmp_path):
    def open_folder(page, folder):
        enter(page.get_by_label("Another folder"), folder)
        page.keyboard.press("Enter")

    shelf = tmp_path / "Documents/Housebook"
    write_pack(copy_of_duel(shelf).parent, "house", "", ["duel"])
    write_pack(copy_of_duel(tmp_path / "far").parent, "house", "", ["duel"])
    with Started([sys.executable, "-m", "housebook"], tmp_path) as bridge:
        tab.goto(f"{bridge.http}/?afresh=#code={bridge.pairing_code()}")
        tab.get_by_role("button", name=str(shelf / "house")).dblclick()
        fill_in(tab, health="33")
        open_editor(tab).press_sequentially("# mine")

        other = tab.context.new_page()
        other.goto(bridge.http)
        other.get_by_role("button", name="Packs").dblclick()
        open_folder(other, "~/near")
        expect(other.locator("#start [role=alert]")).to_contain_text("There is no pack")
        open_folder(other, "~/far/house")
        for page in (other, tab):
            expect(box(page, "target.health")).to_have_value("")
        other.close()
        expect(open_editor(tab)).to_have_value("")

        press(tab, "Packs")
        tab.get_by_role("button", name=str(shelf / "house")).press("Enter")
        expect(box(tab, "target.health")).to_have_value("33")
        expect(tab.locator("#text")).to_have_value("# mine")

        press(tab, "Packs")
        open_folder(tab, "riftshui")
        expect(figure(tab, "wounds_dealt")).to_be_visible()
        choose_action(tab, "Ch")
        expect(figure(tab, "success")).to_be_visible()
        tab.reload()
        expect(figure(tab, "success")).to_be_visible()
        choose_action(tab, "B")
        expect(tab.locator("#charts h3")).to_have_text(["Body", "Toughness", "Move", "Dodge", "Lift LB"])
        add_chart(tab, "vehicle wound limit")
        expect(figure(tab, "vehicle.wound_limit")).to_be_visible()
        expect(tab.locator("#charts")).not_to_contain_text("{")
