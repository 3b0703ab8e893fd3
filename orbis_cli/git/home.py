"""Where a game lives: on one branch of one remote, whichever branch this clone is on.

Every clone must find the same branch without being told. So it is the remote's default branch if that holds
the game, and otherwise the branch that does.
"""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from orbis_cli.errors import OrbisError
from orbis_cli.git.commits import files_of
from orbis_cli.git.committed import CommittedGames
from orbis_cli.git.plumbing.clone import Clone, not_ready
from orbis_cli.git.plumbing.remote import Fetch, Place, Remotes
from orbis_cli.messages import Command, Lines, Message, Names, OtherCommand, Remedy, Sentences, Term, Words
from orbis_cli.record.compare import compare

Wanted = Mapping[str, str]  # each game's id, with the file that holds it here


class Home(NamedTuple):
    place: Place
    tip: str | None
    accepted: str | None  # the last commit that was taken in from there
    is_followed: bool = True  # by the local branch, which is otherwise left alone
    news: Words | None = None
    elsewhere: Mapping[str, str] = {}  # the games that live on another branch, with that branch


class HomeFinder:
    def __init__(self, clone: Clone, remotes: Remotes, games: CommittedGames) -> None:
        self._clone, self._remotes, self._games = clone, remotes, games

    def find(self, wanted: Wanted, repair: bool) -> Home:
        """Fetches."""
        upstream = self._remotes.upstream
        fetch = Fetch(self._clone, self._remote_of(wanted))
        branches = self._branches_of(fetch, wanted)
        place = Place(fetch.remote, next(iter(branches.values()), None) or self._for_new_games(fetch))
        elsewhere = {game: branch for game, branch in branches.items() if branch != place.branch}
        home = Home(place, fetch.tips.get(place.branch), self._remotes.accepted(place), elsewhere=elsewhere)
        if place == upstream:
            home = home._replace(news=self._off_the_default(fetch, wanted, branches))
        elif (
            place.remote == upstream.remote and upstream.branch not in fetch.tips and self._was_renamed(home)
        ):
            home = self._renamed(home)
        else:
            home = home._replace(is_followed=False, news=self._visiting(home, wanted))
        if home.accepted and not self._clone.history.is_ancestor(home.accepted, home.tip) and not repair:
            what = Message(
                "The history on '{remote}' was rewritten: commits that it had are gone.", remote=place.remote
            )
            raise rewritten(what)
        return home

    def _remote_of(self, wanted: Wanted) -> str:
        upstream = self._remotes.upstream
        for place in () if self._remotes.was_played_at(upstream) else self._remotes.played_at():
            accepted = self._remotes.accepted(place)
            if any(self._games.path_of(accepted, game, name) for game, name in wanted.items()):
                return place.remote
        return upstream.remote

    def _branches_of(self, fetch: Fetch, wanted: Wanted) -> dict[str, str]:
        """For those games that the remote has. With one branch there, nothing need be looked up."""
        if len(fetch.tips) < 2:
            return {game: branch for game in wanted for branch in fetch.tips}
        own = self._remotes.upstream.branch
        played = [place.branch for place in self._remotes.played_at() if place.remote == fetch.remote]
        likely = [fetch.default, *sorted(played, key=lambda branch: branch != own), "main", "master", own]
        ranked = [
            branch for branch in dict.fromkeys([*likely, *fetch.tips]) if branch and branch in fetch.tips
        ]
        found = {}
        for game, name in wanted.items():
            holders = (branch for branch in ranked if self._games.path_of(fetch.tips[branch], game, name))
            if first := next(holders, None):
                went_on_here = own in played and self._is_further(fetch, own, first, game, name)
                found[game] = own if went_on_here else first
        return found

    def _is_further(self, fetch: Fetch, branch: str, other: str, game_id: str, name: str) -> bool:
        """A group may have long played on a branch of its own, with an old copy left on the default one."""
        if branch == other or branch not in fetch.tips:
            return False
        tips = (fetch.tips[other], fetch.tips[branch])
        theirs, ours = (
            self._games.good_at(tip, self._games.path_of(tip, game_id, name) or name) for tip in tips
        )
        return bool(ours and theirs and compare(theirs, ours).verdict == "further")

    def _for_new_games(self, fetch: Fetch) -> str:
        own = self._remotes.upstream.branch
        if own in fetch.tips or not fetch.tips:
            return own
        if len(fetch.tips) == 1:
            return next(iter(fetch.tips))
        if fetch.default:
            return fetch.default
        cause = Message(
            "The remote '{remote}' has no branch {branch}, only {branches}.",
            remote=fetch.remote,
            branch=own,
            branches=Names(fetch.tips),
        )
        switch = OtherCommand("git", "switch", Term("placeholder", "BRANCH"))
        raise not_ready(cause, Remedy("Go to the one that you share: {command}", command=switch))

    def _was_renamed(self, home: Home) -> bool:
        """A clone of an empty repository guesses its branch's name, which comes to the same."""
        upstream = self._remotes.upstream
        if self._clone.head() is None or self._remotes.was_played_at(upstream):
            return True
        accepted = self._remotes.accepted(upstream)
        return self._remotes.has_upstream and (
            not accepted or self._clone.history.is_ancestor(accepted, home.tip)
        )

    def _renamed(self, home: Home) -> Home:
        upstream = self._remotes.upstream
        accepted = self._remotes.accepted(upstream)
        news = Message(
            "The branch {old} is gone from '{remote}', and the games go on in {new}. "
            "Your branch follows that now.",
            old=upstream.branch,
            remote=upstream.remote,
            new=home.place.branch,
        )
        return home._replace(accepted=accepted, news=news if accepted else None)

    def _visiting(self, home: Home, wanted: Wanted) -> Words:
        place = home.place
        news = Message(
            "Turns travel through {place}, where the game lives. Your branch {branch} was left as it is.",
            place=str(place),
            branch=self._clone.branch,
        )
        if place.branch == self._clone.branch:
            follow = OtherCommand("git", "branch", "--set-upstream-to", str(place))
            return Lines(news, Remedy("To follow it again: {command}", command=follow))
        # Turns have changed these files, and git leaves no branch while that could lose something.
        names = [name for save in wanted.values() for name in files_of(save) if name in self._clone.tracked]
        for game, save in wanted.items():
            if shared := self._games.path_of(home.tip, game, save):
                names += files_of(shared)[:2]
        files = [Path(os.path.relpath(self._clone.root / name)) for name in dict.fromkeys(names)]
        stash = OtherCommand("git", "stash", "push", "-u", "--", *files) if files else None
        steps = Lines(stash, OtherCommand("git", "switch", place.branch), Command("sync"), indent=2)
        return Lines(news, Remedy("To go there:\n{commands}", commands=steps))

    def _off_the_default(self, fetch: Fetch, wanted: Wanted, branches: Mapping[str, str]) -> Words | None:
        own = self._remotes.upstream.branch
        if (wanted and len(branches) == len(wanted)) or not fetch.tips or fetch.default in (None, own):
            return None
        return Sentences(
            Message("The branch {branch} is not the remote's default.", branch=own),
            Remedy(
                "The others must be on it to get a new game:\n{commands}",
                commands=Lines(OtherCommand("git", "fetch"), OtherCommand("git", "switch", own), indent=2),
            ),
        )


def rewritten(what: Words, *file: Path) -> OrbisError:
    remedy = Remedy(
        "Ask the others what happened. To go on from what is there now "
        "and put the missing turns back: {command}",
        command=Command("sync", *file, "--repair"),
    )
    return OrbisError(
        "rewritten", Sentences(what, Message("Nothing here was changed to match.")), remedy=remedy
    )
