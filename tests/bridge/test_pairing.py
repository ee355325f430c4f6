import pytest

from housebook_bridge import limits
from housebook_bridge.pairing import NotAdmitted, Pairing


class Desk:
    def __init__(self):
        self.now, self.codes = 0.0, []
        self.pairing = Pairing("secret", self.codes.append, lambda: self.now)
        self.pairing.renew_code()

    def refusal(self, code):
        with pytest.raises(NotAdmitted) as caught:
            self.pairing.trade_code(code)
        assert len(str(caught.value).encode()) <= 123
        return str(caught.value).partition(":")[0]


@pytest.mark.parametrize("typed", [str, str.lower, lambda code: f" {code.replace('-', ' – ')}\n"])
def test_a_code_is_read_however_it_is_typed(typed):
    desk = Desk()
    assert desk.pairing.trade_code(typed(desk.codes[0])) == "secret"


def test_a_code_works_once_and_another_is_shown():
    desk = Desk()
    desk.pairing.trade_code(desk.codes[0])
    assert desk.refusal(desk.codes[0]) == "code"
    assert desk.pairing.trade_code(desk.codes[1]) == "secret"


def test_trying_a_lapsed_code_shows_a_fresh_one():
    desk = Desk()
    desk.now = limits.CODE_SECONDS
    assert desk.refusal(desk.codes[0]) == "code"
    assert desk.pairing.trade_code(desk.codes[1]) == "secret"


def test_wrong_codes_stop_pairing_for_a_while_but_not_tokens():
    desk = Desk()
    assert {desk.refusal("0000-0000") for _ in range(limits.WRONG_CODES)} == {"code"}
    assert desk.refusal(desk.codes[0]) == "wait"
    desk.pairing.check_token("secret")
    desk.now = limits.WRONG_CODE_SECONDS
    assert desk.pairing.trade_code(desk.codes[0]) == "secret"


def test_an_empty_code_opens_nothing_before_the_first_is_shown():
    with pytest.raises(NotAdmitted):
        Pairing("secret", lambda code: None).trade_code("")
