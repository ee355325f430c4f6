import time
from concurrent.futures import CancelledError
from contextlib import closing

import pytest

import housebook
from housebook_bridge import limits
from housebook_bridge.protocol.asking import odds
from housebook_bridge.worker import Worker
from support.duel import HEAVY_BLOWS, SURE_HIT, append, copy_of_duel
from support.packs import failure

QUESTION = {**SURE_HIT, "of": ["damage"]}


@pytest.fixture
def worker():
    with closing(Worker()) as started:
        yield started


def test_each_question_sees_its_own_version_whatever_the_files_now_say(worker, tmp_path):
    pack = copy_of_duel(tmp_path)
    first = housebook.load(pack)
    append(pack / "duel.rules", HEAVY_BLOWS)
    second = housebook.load(pack)
    append(pack / "duel.rules", "a broken save")
    answers = [worker.ask(odds, rules, QUESTION) for rules in (first, second, second, first)]
    assert [list(each.result()["of"]["damage"]) for each in answers] == [["7"], ["9"], ["9"], ["7"]]

    mistaken = {**QUESTION, "of": ["damge"]}
    assert (
        failure(worker.ask(odds, first, mistaken).result).to_json()
        == failure(first.odds, **mistaken).to_json()
    )


def test_a_child_that_has_died_is_replaced(worker, tmp_path):
    rules = housebook.load(copy_of_duel(tmp_path))
    answer = worker.ask(odds, rules, QUESTION).result()
    worker._child.kill()
    worker._child.wait()
    assert worker.ask(odds, rules, QUESTION).result() == answer


def test_only_so_many_jobs_may_wait_and_any_can_be_stopped(worker):
    first, *rest = (worker.ask(time.sleep, 3600) for _ in range(limits.WAITING_JOBS))
    assert failure(worker.ask, abs, -1).code == "busy"
    for job in [*rest, first]:
        job.stop()
        with pytest.raises(CancelledError):
            job.result()
    assert worker.ask(abs, -1).result() == 1
