"""The rulebook in a journal."""

from playwright.sync_api import expect

from foundry.play import ASK, press


def pages(table):
    return {uuid: page for uuid, page in table.documents.items() if ".JournalEntryPage." in uuid}


def test_the_players_book_is_kept_up_to_date_beside_the_gms_own_pages(table, gm, ana):
    gm.light.click()
    gm.windows.get_by_role("button", name="Put the rulebook in a journal").dblclick()
    expect(gm.notices).to_have_text(['The journal "House" is up to date.'])
    [(journal, source)] = [
        (uuid, each) for uuid, each in table.documents.items() if "ownership" in each and "Journal" in uuid
    ]
    assert source["ownership"] == {"default": 2}
    first = {page["flags"]["housebook"]["part"]["id"]: uuid for uuid, page in pages(table).items()}
    text = str(pages(table))
    assert "Nothing penetrates at this table" in text
    assert "Sample soldier" not in text
    assert "Only a GM" in ana.macro(f"return {ASK}('book').catch(({{message}}) => message)")

    own = {"name": "House rules", "text": {"content": "<p>Bring snacks.</p>"}}
    table.server.put(f"{journal}.JournalEntryPage.own", own)
    edited, outdated, gone = (table.documents[first[name]] for name in ("house-rules", "options", "sources"))
    table.server.put(first["house-rules"], edited | {"text": {"content": "<p>My notes.</p>"}})
    # As pages that earlier rules gave.
    for name, page, part in (("options", outdated, "options"), ("sources", gone, "appendix")):
        flags = {"housebook": {"part": {"version": 1, "id": part, "print": ord("x")}}}
        table.server.put(first[name], page | {"text": {"content": "x"}, "flags": flags})
    gm.evaluate("null")
    press(gm.windows, "Put the rulebook in a journal")
    expect(gm.notices.last).to_contain_text('You had edited "House rules", so it stays')
    now = pages(table)
    assert now[f"{journal}.JournalEntryPage.own"] == own
    assert now[first["house-rules"]]["text"] == {"content": "<p>My notes.</p>"}
    assert now[first["options"]]["text"] == outdated["text"]
    assert first["sources"] not in now
    assert len(now) == len(first) + 2
    assert "Nothing penetrates at this table" in str(now)
