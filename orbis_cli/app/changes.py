"""Changes of seat that go into the log: resigning, a new key, a handover to a bot, and consent to those."""

from pathlib import Path

from orbis_cli.app import clock
from orbis_cli.app.outcome import Outcome, finish
from orbis_cli.app.seats import new_keys, own_seat
from orbis_cli.app.turns import require_running, with_answers
from orbis_cli.errors import OrbisError
from orbis_cli.record.consent import consent_message
from orbis_cli.record.replay import append, replay
from orbis_cli.record.save import Consent, HandoverEntry, RekeyEntry, ResignEntry
from orbis_cli.render.story import told
from orbis_cli.store.table import Table, at_table
from orbis_cli.text import listed


def resigning_name(path: Path, name: str | None) -> str:
    with at_table(path) as table:
        return table.game.seats[_actor(table, name, table.game.acting_seat)].name


def resign(path: Path, name: str | None) -> Outcome:
    with at_table(path) as table:
        seat = _actor(table, name, table.game.acting_seat)
        entry = ResignEntry(kind="resign", player=table.game.seats[seat].name, time=clock.now())
        return finish(table, with_answers(append(table.game, entry, table.keys_for(seat))))


def hand_over(path: Path, absent: str, name: str | None) -> Outcome:
    with at_table(path) as table:
        game, subject = table.game, table.seat_called(absent)
        others = [seat for seat in game.people if seat != subject]
        seat = _actor(table, name, others[0] if others else subject)
        if subject not in game.people:
            raise OrbisError("wrong-player", f"A bot plays the seat of {game.seats[subject].name} already.")
        if seat == subject:
            raise OrbisError(
                "wrong-player", f"Only the others can hand a seat over. To leave: orbis resign {table.file}"
            )
        entry = HandoverEntry(
            kind="handover", player=game.seats[seat].name, time=clock.now(), seat=game.seats[subject].name
        )
        return finish(table, with_answers(append(game, entry, table.keys_for(seat))))


def rekey(path: Path, name: str) -> Outcome:
    with at_table(path) as table:
        table.require_current()
        game, seat = table.game, table.seat_called(name)
        require_running(game)
        if not game.sealed:
            raise OrbisError(
                "no-request",
                f"An open game has no keys. Just take the seat: orbis join {table.file} --as NAME",
            )
        if game.unjoined:
            raise OrbisError(
                "not-joined",
                "Not everyone has joined, so nothing is lost yet. Start afresh: orbis new --sealed",
            )
        if seat not in game.people:
            raise OrbisError(
                "wrong-player", f"A bot plays the seat of {game.seats[seat].name}, so it needs no key."
            )
        if table.has_asked_for_key(seat):
            return Outcome(
                table, game, remarks=("This machine has asked already. The others have yet to agree.",)
            )
        keys = new_keys(table, seat)
        entry = RekeyEntry(
            kind="rekey", player=game.seats[seat].name, time=clock.now(), key=keys.public, chain=keys.link(0)
        )
        advice = (
            f"Pass the save on, and tell the others by another channel that key {keys.public[:16]} is yours."
        )
        return finish(table, append(game, entry, keys), advice)


def agree(path: Path, name: str | None, subject: str | None = None) -> Outcome:
    with at_table(path) as table:
        game = table.game
        requests = [r for r in game.requests if subject is None or r.subject == table.seat_called(subject)]
        seat = _actor(table, name, requests[0].missing[0] if requests else game.acting_seat)
        player, keys = game.seats[seat].name, table.keys_for(seat)
        requests = [request for request in requests if seat in request.missing]
        if not requests:
            raise OrbisError(
                "no-request", f"Nothing waits for the consent of {player}. See: orbis show {table.file}"
            )
        if len(requests) > 1:
            seats = listed(game.names([request.subject for request in requests]))
            raise OrbisError(
                "usage", f"There are requests about the seats of {seats}. Say which: --seat NAME"
            )
        event = requests[0].event
        consent = Consent(
            request=event.entry.hash,
            player=player,
            value=keys.consent_value(event.entry.hash) if keys else None,
        )
        if keys:
            consent = consent.model_copy(update={"signature": keys.sign(consent_message(consent))})
        agreed = replay(game.setup, game.joins, [*game.consents, consent], game.log)
        return finish(
            table, with_answers(agreed), f"{player} agreed to this: {told(event)}. Pass the save on."
        )


def _actor(table: Table, name: str | None, in_hot_seat: int) -> int:
    table.require_current()
    game = table.game
    require_running(game)
    if table.seats:
        seat = own_seat(table, name)
    else:
        seat = in_hot_seat if name is None else table.seat_called(name)
    if seat not in game.people:
        raise OrbisError(
            "wrong-player", f"A bot plays the seat of {game.seats[seat].name}. Name a person with --as."
        )
    return seat
