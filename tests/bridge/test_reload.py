import asyncio
import os
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

from housebook.packs import watching
from housebook.service import packs
from housebook_bridge import limits, reload
from support.duel import HEAVY_BLOWS, SURE_HIT, append, copy_of_duel
from support.packs import write_pack

CONFLICT = "rule one\n set damage = 1\nrule other\n set damage = 2\n"
WRONG_EXAMPLE = 'example "Wrong"\n given weapon = "Sabre" dice aim_roll = 1\n expect aim is 20\n'


@pytest.fixture
def clock():
    return SimpleNamespace(now=0)


@pytest.fixture
def rules(tmp_path, monkeypatch, clock):
    monkeypatch.setattr(packs, "POLL_SECONDS", 0.005)
    monkeypatch.setattr(watching, "_SETTLE_SECONDS", 0.005)
    copy_of_duel(tmp_path)
    return reload.LiveRules(write_pack(tmp_path, "house", "", ["duel"]), lambda: clock.now)


def news_of(rules):
    async def wait():
        return await asyncio.wait_for(anext(rules.saves()), 30)

    return {each.code: each.names for each in asyncio.run(wait())}


def damage(rules):
    return rules.rule_set.resolve(**SURE_HIT)["facts"]["damage"]


def after_the_save(rules):
    """The damage of a sure hit, and the codes of the diagnostics."""
    news_of(rules)
    return damage(rules), [each.code for each in rules.diagnostics]


def test_a_broken_save_keeps_the_last_good_rules_until_it_is_mended(rules):
    file = rules.folder / "main.rules"
    file.write_text(HEAVY_BLOWS)
    assert after_the_save(rules) == (9, [])
    file.write_text(HEAVY_BLOWS.replace("2 to damage", "3 to damge"))
    assert after_the_save(rules) == (9, ["unknown-name"])
    file.write_text(HEAVY_BLOWS.replace("2", "10"))
    assert after_the_save(rules) == (17, [])


@pytest.mark.parametrize("file", ["house/main.rules", "duel/more.rules"])
@pytest.mark.parametrize("mistake", [CONFLICT, WRONG_EXAMPLE])
def test_a_save_with_rulecheck_errors_keeps_the_last_good_rules(rules, tmp_path, file, mistake):
    (tmp_path / file).write_text(HEAVY_BLOWS + mistake)
    assert after_the_save(rules)[0] == 7
    assert [(each.severity, each.span.file.label) for each in rules.diagnostics] == [("error", file)]
    (tmp_path / file).write_text(HEAVY_BLOWS)
    assert after_the_save(rules) == (9, [])


def test_an_error_that_was_there_from_the_start_stops_no_save(rules):
    (rules.folder / "main.rules").write_text(HEAVY_BLOWS + WRONG_EXAMPLE)
    rules = reload.LiveRules(rules.folder)
    (rules.folder / "main.rules").write_text(HEAVY_BLOWS.replace("2", "10") + WRONG_EXAMPLE)
    assert after_the_save(rules)[0] == 17
    assert [each.severity for each in rules.diagnostics] == ["warning"]
    (rules.folder / "main.rules").write_text(HEAVY_BLOWS + WRONG_EXAMPLE + CONFLICT)
    assert after_the_save(rules)[0] == 17


def test_rules_that_come_and_go_are_named(rules):
    file = rules.folder / "main.rules"
    file.write_text(HEAVY_BLOWS)
    assert news_of(rules) == {"rules-added": ["heavy_blows"]}
    file.write_text(HEAVY_BLOWS.replace("2", "3"))
    assert news_of(rules) == {}
    file.rename(file := file.with_name("renamed.rules"))
    assert news_of(rules) == {}
    file.write_text(HEAVY_BLOWS.replace("heavy", "mighty"))
    assert news_of(rules) == {"rules-removed": ["heavy_blows"], "rules-added": ["mighty_blows"]}
    file.write_text("in strike\ndisable rule wounds")
    assert news_of(rules) == {"rules-removed": ["mighty_blows", "wounds"]}


@pytest.mark.parametrize("lose", [Path.unlink, lambda file: file.write_text("\n")])
def test_a_save_that_loses_a_file_is_held_back_until_it_has_stayed_so(rules, clock, lose):
    file = rules.folder / "main.rules"
    file.write_text(HEAVY_BLOWS)
    news_of(rules)
    lose(file)
    assert (news_of(rules), damage(rules)) == ({"held-back": ["house/main.rules"]}, 9)
    clock.now += limits.HOLD_SECONDS - 1
    file.write_text(HEAVY_BLOWS)
    assert (news_of(rules), damage(rules)) == ({}, 9)
    lose(file)
    assert (news_of(rules), damage(rules)) == ({"held-back": ["house/main.rules"]}, 9)
    clock.now += limits.HOLD_SECONDS
    assert news_of(rules) == {"files-removed": ["house/main.rules"], "rules-removed": ["heavy_blows"]}
    assert damage(rules) == 7


def test_a_file_may_vanish_between_being_listed_and_being_read(rules, monkeypatch):
    (doomed := rules.folder / "doomed.rules").write_text("# Soon gone.")
    (rules.folder / "main.rules").write_text(HEAVY_BLOWS)
    walk = os.walk

    def walk_then_delete(folder, **_):
        yield from walk(folder)
        doomed.unlink(missing_ok=True)

    monkeypatch.setattr(os, "walk", walk_then_delete)
    assert after_the_save(rules) == (9, [])


def test_a_save_during_a_reading_is_waited_for(rules, monkeypatch):
    (file := rules.folder / "main.rules").write_text(HEAVY_BLOWS)
    load = reload.load_folder

    def load_then_save(folder):
        monkeypatch.setattr(reload, "load_folder", load)
        loaded = load(folder)
        file.write_text(HEAVY_BLOWS.replace("2", "10"))
        return loaded

    monkeypatch.setattr(reload, "load_folder", load_then_save)
    assert after_the_save(rules) == (17, [])


def test_a_pack_that_is_named_first_and_made_afterwards(rules):
    (rules.folder / "pack.yaml").write_text("name: house\nextends: [duel, extra]")
    assert after_the_save(rules) == (7, ["unknown-pack"])
    write_pack(rules.folder.parent, "extra", HEAVY_BLOWS, ["duel"])
    assert after_the_save(rules) == (9, [])
    write_pack(rules.folder.parent, "unrelated", "", ["duel"])
    assert not rules._watcher.has_seen_save()


def test_files_that_come_and_go_and_packs_beneath_are_followed(rules, clock):
    (rules.folder / "more").mkdir()
    (rules.folder / "more" / "New.RULES").write_text(HEAVY_BLOWS)
    assert after_the_save(rules) == (9, [])
    shutil.rmtree(rules.folder / "more")
    assert after_the_save(rules) == (9, [])
    clock.now += limits.HOLD_SECONDS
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
    assert after_the_save(rules) == (7, ["unknown-pack"])
    assert "was moved or deleted" in rules.diagnostics[0].message
    write_pack(rules.folder.parent, "house", HEAVY_BLOWS, ["duel"])
    assert after_the_save(rules) == (9, [])


def test_an_editors_droppings_and_a_journal_are_no_saves(rules):
    for name in (".main.rules.swp", "main.rules~", "#main.rules#", "journal.sqlite-wal"):
        (rules.folder / name).write_text("x")
    assert not rules._watcher.has_seen_save()


@pytest.mark.parametrize("name", ["more.rules.rtf", "catalog.json"])
def test_a_misnamed_file_is_warned_of_at_once(rules, name):
    (rules.folder / name).write_text("x")
    assert after_the_save(rules) == (7, ["misnamed-file"])
