"""What a player is told must not promise or blame the wrong thing."""

from datetime import date

from orbis_cli.compose.complete import full_move
from orbis_cli.notation.read import read_move
from orbis_cli.notation.values import read_date
from orbis_cli.render.mail.guest_cards import choice_of
from orbis_cli.rules.pieces import God
from tests.support.positions import SKY, table


def test_a_guest_is_not_promised_the_points_of_a_hopeless_god():
    position = table(gods=[SKY, God("deep", "Deep", 3, "most", things=("lake",))])
    choice = choice_of(position, full_move(position, read_move("god deep")))
    assert "can never be met" in str(choice.detail)


def test_an_undo_in_a_game_that_was_called_off_says_so(ann):
    ann.ok("new --sealed --players Ann,Bo")
    ann.ok("join --as Ann")
    ann.ok("resign --yes")
    assert "called off" in ann.refused(1, "cannot-undo", "undo")


def test_a_korean_date_with_no_year_is_the_next_such_day():
    today = date(2026, 12, 25)
    assert read_date("12월 30일", today) == date(2026, 12, 30)
    assert read_date("1월 3일", today) == date(2027, 1, 3)
