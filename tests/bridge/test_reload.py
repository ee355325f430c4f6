import asyncio
import shutil

import pytest

from housebook.packs import watching
from housebook_bridge import reload
from support.duel import HEAVY_BLOWS, SURE_HIT, append, copy_of_duel
from support.packs import write_pack


@pytest.fixture
def rules(tmp_path, monkeypatch):
    monkeypatch.setattr(watching, "POLL_SECONDS", 0.005)
    monkeypatch.setattr(watching, "_SETTLE_SECONDS", 0.005)
    copy_of_duel(tmp_path)
    return reload.LiveRules(write_pack(tmp_path, "house", "", ["duel"]))


def after_the_save(rules):
    """The damage of a sure hit, and the codes of the diagnostics."""

    async def wait():
        await asyncio.wait_for(anext(rules.saves()), 30)

    asyncio.run(wait())
    return rules.rule_set.resolve(**SURE_HIT)["facts"]["damage"], [each.code for each in rules.diagnostics]


def test_a_broken_save_keeps_the_last_good_rules_until_it_is_mended(rules):
    file = rules.folder / "main.rules"
    file.write_text(HEAVY_BLOWS)
    assert after_the_save(rules) == (9, [])
    file.write_text(HEAVY_BLOWS.replace("2 to damage", "3 to damge"))
    assert after_the_save(rules) == (9, ["unknown-name"])
    file.write_text(HEAVY_BLOWS.replace("2", "10"))
    assert after_the_save(rules) == (17, [])


def test_a_failing_example_is_a_warning_and_the_rules_are_played(rules):
    example = 'example "Wrong"\n given weapon = "Sabre" dice aim_roll = 1\n expect aim is 20'
    (rules.folder / "main.rules").write_text(HEAVY_BLOWS + example)
    assert after_the_save(rules)[0] == 9
    assert [(each.severity, each.span.line) for each in rules.diagnostics] == [("warning", 7)]


def test_files_that_come_and_go_and_packs_beneath_are_followed(rules):
    (rules.folder / "more").mkdir()
    (rules.folder / "more" / "New.RULES").write_text(HEAVY_BLOWS)
    assert after_the_save(rules) == (9, [])
    shutil.rmtree(rules.folder / "more")
    assert after_the_save(rules) == (7, [])
    append(rules.folder.parent / "duel" / "duel.rules", HEAVY_BLOWS)
    assert after_the_save(rules) == (9, [])


def test_a_newly_extended_pack_is_followed_even_while_broken(rules):
    extra = write_pack(rules.folder.parent, "extra", HEAVY_BLOWS.replace("damage", "damge"), ["duel"])
    (rules.folder / "pack.yaml").write_text("name: house\nextends: [duel, extra]")
    assert after_the_save(rules) == (7, ["unknown-name"])
    (extra / "main.rules").write_text(HEAVY_BLOWS)
    assert after_the_save(rules) == (9, [])


def test_a_folder_that_is_swapped_whole(rules):
    shutil.rmtree(rules.folder)
    damage, codes = after_the_save(rules)
    assert (damage, len(codes)) == (7, 1)
    write_pack(rules.folder.parent, "house", HEAVY_BLOWS, ["duel"])
    assert after_the_save(rules) == (9, [])


def test_an_editors_droppings_and_a_journal_are_no_saves(rules):
    for name in (".main.rules.swp", "main.rules~", "#main.rules#", "journal.sqlite-wal"):
        (rules.folder / name).write_text("x")
    assert not rules._watcher.has_seen_save()
