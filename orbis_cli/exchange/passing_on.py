"""One game's exchange around a change to it, as `--push` and `--send` make it."""

from contextlib import suppress
from pathlib import Path

from orbis_cli import facts as f
from orbis_cli.errors import TRANSPORT, OrbisError
from orbis_cli.exchange.exchange import Exchange, Plan
from orbis_cli.messages.sentences import Command, Lines, Message, Remedy
from orbis_cli.record.game import Game
from orbis_cli.render.facts import Wording
from orbis_cli.report import Report, ReportedError, as_one, errors_in, has_arrival
from orbis_cli.saves.cautions import require_current
from orbis_cli.saves.saved_game import SavedGame
from orbis_cli.store.files import folder_of, is_in_a_clone
from orbis_cli.store.folder import game_id_of
from orbis_cli.store.state import PLAYERS


class PassingOn:
    """Make it before the change, and `finish` it afterwards."""

    def __init__(self, saved: SavedGame, push: bool, send: bool) -> None:
        self._saved = saved
        self._exchange = Exchange(
            saved.machine, saved.path, Plan("all" if push else "none", "all" if send else "none")
        )
        self._exchange.pull()
        self.news = self._fetched()
        # With no state yet, the change would not be noted as made here.
        if game_id := game_id_of(saved.path):
            with suppress(OrbisError), saved.machine.memory(game_id).changing() as state:
                if send and not state.goes_by_mail:
                    state.sending.has[PLAYERS] = 0

    def _fetched(self) -> list[f.Fact]:
        """With the remote out of reach the change is still made, and kept."""
        git, failure = self._exchange.git, self._exchange.git_failure
        if failure and (git is None or failure.code != "git-failed"):
            raise failure
        if git is None:
            return []
        git.clone.require_identity()
        shared = git.games[0]
        if shared.error:
            raise shared.error
        if moves := [fact for fact in shared.facts if isinstance(fact, f.Renamed | f.Retired)]:
            told = Wording(shared.path, shared.saved.load()).of(moves)
            look = Remedy("Look at it, then choose again: {command}", command=Command("show", shared.path))
            code = "unseen-turns" if shared.path == self._saved.path else "moved"
            raise OrbisError(code, Lines(*told, Message("Nothing was played.")), remedy=look)
        fetched = self._exchange.news.of(shared.path)
        news, fetched[:] = [fact for fact in fetched if not isinstance(fact, f.Outcome)], []
        return news

    def admit(self, game: Game) -> None:
        """Refuse a new game that could not be pushed from this file."""
        if git := self._exchange.git:
            git.games[0].retired = False
            try:
                git.admit(git.games[0], game)
            except OrbisError as error:
                other_name = Command("new", "NAME.json", "--push")
                remedy = Remedy(
                    "Nothing was changed. Start it under another name: {command}", command=other_name
                )
                raise OrbisError(error.code, error.cause, remedy=remedy) from None

    def finish(self, report: Report) -> Report:
        # A change that was noted is owed until it has gone out, which a watch may have seen to already.
        is_noted = report.result == "changed" and not report.facts_of(f.Problem)
        git, news = self._exchange.git, self._exchange.pass_on("nobody" if is_noted else "players")
        path = git.games[0].path if git else self._saved.path
        own = news.of(path)
        facts = [fact for fact in (*own, *news.general) if not isinstance(fact, f.Failed | f.Outcome)]
        git_failure = git and (git.games[0].error or self._exchange.git_failure)
        if git and not git_failure and f.Pushed() not in own:
            facts.append(f.RemoteHasAll())
        for other, theirs in news.games.items():
            if theirs is not own:
                facts += [fact for fact in theirs if isinstance(fact, f.Renamed | f.Retired)]
                facts += [f.OtherGameHasNews(other)] if has_arrival(theirs) else []
        errors = [
            _not_pushed(each, path) if each is git_failure else each
            for each in errors_in([*news.general, *own])
        ]
        if errors:
            raise ReportedError(as_one(errors), report.adding(*facts))
        return report.adding(*facts)


def _not_pushed(error: OrbisError, path: Path) -> OrbisError:
    kept = Message("It is saved and kept here, but not known to be pushed.")
    return error.followed_by(kept, push_later(error, path))


def push_later(error: OrbisError, *file: Path) -> Remedy | None:
    if error.status != TRANSPORT:
        return None
    return Remedy(
        "Once that is settled, send it without playing again: {command}", command=Command("sync", *file)
    )


def send(saved: SavedGame, out: Path | None = None, remind: bool = False, as_text: bool = False) -> Report:
    with saved.locked() as save:
        require_current(save)
        save.note_going_out()
    if as_text:
        from orbis_cli.mail.send import text_to_paste

        facts = text_to_paste(saved, remind)
    elif out or remind:
        from orbis_cli.exchange.mailing import mail_the_awaited

        facts = mail_the_awaited(saved, out, remind)
    else:
        facts = Exchange(saved.machine, saved.path, Plan(mail="all")).pass_on("everyone").facts
    report = saved.look(
        news=[fact for fact in facts if not isinstance(fact, f.Failed)], public=True, shows=False
    )
    if errors := errors_in(facts):
        raise as_one(errors).followed_by(*report.worded(report.facts_of(f.Delivery)))
    return report


def ways_of(saved: SavedGame) -> tuple[bool, bool]:
    """Whether the game travels by git, and by mail. One that is passed on by hand does neither."""
    from orbis_cli.mail.addresses import has_readers

    game, by_git = saved.load(), False
    if is_in_a_clone(folder_of(saved.path)):
        from orbis_cli.git.exchange import GitExchange

        with suppress(OrbisError):
            by_git = GitExchange(saved.machine, folder_of(saved.path)).is_shared(saved.path)
    state = saved.machine.memory(game.id).state
    return by_git, bool(state.guests) or (has_readers(game, state) and (state.goes_by_mail or not by_git))
