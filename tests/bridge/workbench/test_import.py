"""Pasting or dropping a list."""

from playwright.sync_api import expect

from support.workbench import box, enter, press
from support.workbooks import xlsx

PASTE = """text => {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
}"""
DROP = """bytes => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([new Uint8Array(bytes)], "Our arms.xlsx"));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def test_a_list_is_settled_on_the_page_and_then_played(page, house, save):
    save("action size_up results harm marked preview\ninput weapon: weapon\nfact harm = weapon.damage * 2")
    dialog, state = page.locator("#import"), page.locator("#import [role=status]")
    press(page, "Edit rules")
    press(page, "Import a list")
    page.evaluate(
        DROP, list(xlsx(Old=[["Name", "Damage"], ["Pike", "1D10"]], New=[["Name", "Damage"], ["Axe", 3]]))
    )
    press(page, "Old")
    expect(dialog.locator("tbody th")).to_have_text(["Pike"])

    page.evaluate(PASTE, "Weapon\tKind\tHurt\n<b>Flail</b>\tblade\t2D4\nMaul\tblade\t1D12\n")
    expect(state).to_have_text("Say what 1 column holds.")
    press(page, "Add to the catalogue")
    dialog.get_by_label("Column Hurt").select_option("damage")
    expect(state).to_contain_text("2 entries.")
    expect(dialog.locator("tbody th")).to_have_text(["<b>Flail</b>", "Maul"])
    expect(dialog.locator("tbody tr").first.locator("td").nth(-2)).to_have_text("10")
    assert not list(house.glob("catalog/weapon*"))

    dialog.get_by_role("button", name="Add to the catalogue").dblclick()
    expect(state).to_contain_text("Added.")
    assert sorted(each.name for each in house.glob("catalog/weapon*")) == [
        "weapon-list.tsv",
        "weapon-list.yaml",
    ]
    page.keyboard.press("Escape")
    expect(dialog).to_be_hidden()
    enter(box(page, "target.health"), "20")
    enter(box(page, "weapon"), "Maul")
    expect(page.locator("[data-of='damage'] figcaption p")).to_contain_text("on average")
