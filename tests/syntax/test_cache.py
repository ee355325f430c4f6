"""Whatever state the cache is in, it changes nothing but the time taken."""

import pickle
from hashlib import sha256

import pytest

from housebook.diagnostics import Problems
from housebook.packs import file_contents
from housebook.packs.reading import read_packs
from housebook.syntax import cache, grammar, parser
from support.packs import write_pack

RULES = 'record gun field size: whole\nfact a = 1.5 + 1D6! # Why\n  "It is {a}."\nfact b == 2\n'
GUNS = "type: gun\nentries:\n\t- {name: “Colt”, size: 3}\n"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    grammar.grammar()
    monkeypatch.setattr(cache, "user_cache_path", lambda *_, **__: tmp_path / "cache")
    return tmp_path / "cache"


def entries(folder):
    return [path for path in folder.rglob("*") if path.is_file()]


def read(parent, name="house", rules=RULES):
    [pack] = read_packs(write_pack(parent, name, rules, guns=GUNS), problems := Problems())
    [file], [(data, _)] = pack.rule_files, pack.catalog_files
    assert file.source in pack.sources and file.declarations[0].name.span.file is file.source
    key = data["entries"][0].key_spans["size"]
    return file, data, (str(key), key.column, key.file.path), [each.render() for each in problems.in_order()]


def test_an_unchanged_file_is_not_read_again(folder, tmp_path, monkeypatch):
    tree, *rest = read(tmp_path)
    monkeypatch.setattr(parser, "parse", None)
    monkeypatch.setattr(file_contents, "read_document", None)
    assert read(tmp_path)[0] is tree
    file_contents._latest.cache_clear()
    later_tree, *later_rest = read(tmp_path)
    assert later_rest == rest
    fact, unreadable = later_tree.declarations[1:]
    assert repr(fact).replace(repr(later_tree.source), repr(tree.source)) == repr(tree.declarations[1])
    assert (unreadable.words, later_tree.comments[0].text) == (tree.declarations[2].words, "# Why")
    _, _, (key, *_), [mistake] = read(tmp_path, "copy")
    assert key == "copy/catalog/guns.yaml line 3" and "copy" in mistake


def test_a_changed_file_is(folder, tmp_path):
    assert [len(read(tmp_path, rules=text)[3]) for text in (RULES, RULES.replace("==", "="), RULES)] == [
        1,
        0,
        1,
    ]


def test_another_release_has_its_own_entries(folder, monkeypatch):
    assert cache.cached("key", lambda: "old") == cache.cached("key", lambda: "new") == "old"
    monkeypatch.setattr(cache, "_release", lambda: b"next")
    assert cache.cached("key", lambda: "new") == "new"


def test_any_changed_or_lost_byte_is_noticed(folder):
    cache.cached("key", lambda: 1234)
    [path] = entries(folder)
    good = path.read_bytes()
    for place, byte in enumerate(good):
        for damaged in (good[:place], good[:place] + bytes([byte ^ 1]) + good[place + 1 :]):
            path.write_bytes(damaged)
            assert cache.cached("key", lambda: "made again") == "made again"
    assert cache.cached("key", lambda: None) == "made again"


def test_the_tables_come_back_from_the_cache(monkeypatch):
    grammar.grammar.__wrapped__()
    monkeypatch.setattr(grammar, "build", None)
    assert grammar.grammar.__wrapped__().parse("fact a = 1", "file").children[0].data == "fact"


def test_a_cache_that_cannot_be_written(folder, tmp_path):
    folder.write_text("A file is in the way.")
    assert len(read(tmp_path)[3]) == 1


def test_an_entry_cannot_call_a_function(folder, capsys):
    class Call:
        def __reduce__(self):
            return print, ("called",)

    cache.cached("key", lambda: 1)
    [path], content = entries(folder), pickle.dumps(Call())
    path.write_bytes(sha256(path.name.encode() + content).digest() + content)
    assert (cache.cached("key", lambda: 2), capsys.readouterr().out) == (2, "")


@pytest.mark.parametrize(("bound", "most"), [("_MOST_FILES", 2), ("_MOST_BYTES", 2500)])
def test_it_stays_within_bounds(folder, monkeypatch, bound, most):
    monkeypatch.setattr(cache, bound, most)
    for number in range(100):
        cache.cached(str(number), lambda: "x" * 1000)
    assert 16 < len(entries(folder)) <= 32
