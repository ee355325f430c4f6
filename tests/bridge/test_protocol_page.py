import json

from support.docs import blocks, write_files
from support.duel import in_memory, shaped_like


def test_every_call_on_the_page_gets_the_reply_shown(tmp_path):
    write_files("docs/language.md", tmp_path)
    calls, replies = (
        [block.text for block in blocks("docs/protocol.md") if block.words == [word]]
        for word in ("call", "reply")
    )
    assert calls
    with in_memory(tmp_path, tmp_path / "skirmish") as wire:
        wire.session = wire.stranger()
        for call, shown in zip(calls, map(json.loads, replies), strict=True):
            assert shaped_like(shown, wire.send(call.encode())) == shown
