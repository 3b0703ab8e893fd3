"""One game's mails: the guests' own, and the turn mail for the players who have orbis."""

from collections.abc import Callable, Collection
from pathlib import Path
from typing import Literal

from orbis_cli import facts as f
from orbis_cli.guests.hosted_game import HostedGame
from orbis_cli.guests.send import GuestsMail
from orbis_cli.mail.post import Post
from orbis_cli.mail.send import PlayersMail
from orbis_cli.saves.saved_game import SavedGame

Again = Literal["nobody", "players", "everyone"]


def mail_what_is_owed(
    saved: SavedGame,
    post: Post,
    facts: list[f.Fact],
    served_by_git: Callable[[], Collection[str]],
    again: Again | None,
    to_players: bool,
) -> None:
    """If the player asked for a mail and nobody is owed one, `again` names who gets one all the same."""
    start, players = len(facts), PlayersMail(saved, post, facts)
    hosted = HostedGame(saved, facts)
    guests = GuestsMail(hosted, post)
    if hosted.state.guests:
        guests.send_what_is_owed()
    if to_players:
        players.send_what_is_owed(served_by_git)
    was_owed = any(isinstance(fact, f.Delivery | f.Failed) for fact in facts[start:])
    if again == "everyone" and not post.settings.can_send:
        guests.send_again(hosted.guests)
    elif again == "everyone" and not was_owed:
        guests.send_again(seat for seat in hosted.guests if seat in hosted.game.awaited)
    # With no address to derive anything from, the mail is one for the player to address.
    if again and not was_owed and (again != "nobody" if players.has_readers else not hosted.guests):
        players.send_again(served_by_git)
    if again and not any(isinstance(fact, f.Delivery | f.Failed) for fact in facts[start:]):
        facts.append(f.NoMailOwed())


def mail_the_awaited(saved: SavedGame, out: Path | None, remind: bool) -> list[f.Fact]:
    """A reminder, or the one mail that is to be written to `out`."""
    facts: list[f.Fact] = []
    post = Post(saved.machine, saved.path.parent)
    with saved.machine.memory(saved.load().id).sending(even_unnoted=True):
        players, hosted = PlayersMail(saved, post, facts), HostedGame(saved, facts)
        awaited = [seat for seat in hosted.guests if seat in hosted.game.awaited]
        if not awaited and not remind and not players.has_readers:
            awaited = hosted.guests[:1]
        if awaited:
            GuestsMail(hosted, post).send_again(awaited[:1] if out else awaited, out, remind)
        elif remind:
            players.remind(out)
        elif out:
            players.write_to(out)
    return facts
