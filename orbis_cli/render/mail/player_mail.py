"""The turn mail for a player who has the program, and its form for pasting into a chat."""

from pathlib import Path
from typing import assert_never

from orbis_cli.messages import Command, Lines, Message, OtherCommand, Remedy, Sentences, Term, Words
from orbis_cli.record.beside import hosting_of
from orbis_cli.record.game import Game
from orbis_cli.record.phase import Agreeing, BotsDue, Joining, Over, ToMove
from orbis_cli.record.sight import Sight, public_sight
from orbis_cli.record.turn_code import defused, write_code
from orbis_cli.render.mail.layout import Paragraph, Part, Picture, as_html, as_text
from orbis_cli.render.sentences import story
from orbis_cli.render.sentences.entries import note_of, sides_told, told
from orbis_cli.render.sentences.sayings import due_told, recent_sayings
from orbis_cli.render.text.board import board

_MOST_RECENT = 12


def subject(game: Game, remind: bool) -> str:
    sight = public_sight(game)
    facts = {"game": game.name, "turn": story.turn_at_hand(sight), "state": story.state(sight)}
    if remind:
        return str(Term("mail subject", "Reminder: [Orbis] {game}: turn {turn}, {state}", **facts))
    return str(Term("mail subject", "[Orbis] {game}: turn {turn}, {state}", **facts))


def for_pasting(game: Game, file: Path, remind: bool = False) -> str:
    nudge = as_text([Paragraph(_nudge(game))]) + "\n" if remind else ""
    advice = Lines(
        Remedy("To take this turn in, paste the code above into:"),
        Lines(Command("receive", "-", "--into", file), indent=2),
    )
    # The code leads, since a chat may cut the rest off.
    rest = f"{advice}\n\n{board(public_sight(game), file).rstrip()}"
    return f"{nudge}{write_code(game)}\n\n{defused(rest)}"


def greets_newcomers(game: Game) -> bool:
    """Whether someone may still need the program: no guest, and has not played, joined or hosted."""
    played = {turn.before.seat for turn in game.turns}
    hosts = {hosting.host for hosting in game.hostings}
    return not game.over and not all(
        seat in played or game.seats[seat].key or game.seats[seat].name in hosts or hosting_of(game, seat)
        for seat in game.people
    )


def bodies(
    game: Game, file: Path, install_from: str | None, remind: bool, picture_id: str
) -> tuple[str, str]:
    """The mail as plain text and as HTML."""
    sight, greets = public_sight(game), greets_newcomers(game)
    steps = [*(_for_newcomers(file, install_from) if greets else ()), *_instructions(sight, file)]
    parts: list[Part] = [
        Paragraph(Sentences(_nudge(game) if remind else None, story.opening_sentence(sight))),
        *map(Paragraph, _news(sight)),
        Picture(picture_id, Message("The board, as in the text")),
        Paragraph(defused(board(sight, file).rstrip()), "code"),
        *(step if isinstance(step, Paragraph) else Paragraph(step) for step in steps),
        Paragraph(write_code(game, with_setup=greets), "code"),
    ]
    return as_text(parts), as_html(parts)


def _news(sight: Sight) -> list[Words]:
    """The notes, and then what happened."""
    events = story.recent_events(sight)[-_MOST_RECENT:]
    notes: list[Words] = [
        Message("From {name}: {note}", name=event.entry.player, note=note)
        for event in events
        if (note := note_of(event))
    ]
    notes += filter(None, [*recent_sayings(sight.game), due_told(sight)])
    return notes + [line for event in events for line in (*sides_told(event), told(event))]


def _nudge(game: Game) -> Words:
    return Message(
        "A friendly nudge, {names}: the game has waited since {date}.",
        names=story.named(game, game.awaited),
        date=game.last_time[:10],
    )


def _for_newcomers(file: Path, install_from: str | None) -> list[Words | Paragraph]:
    parts: list[Words | Paragraph] = [
        Message("New to this? Orbis is a board game, and this mail is a move in it.")
    ]
    if install_from:
        parts += [
            Remedy(
                "To install it, get git, and uv from {url}. Then type these, and open a new terminal:",
                url="https://docs.astral.sh/uv/",
            ),
            _commands(
                OtherCommand("uv", "tool", "install", install_from),
                OtherCommand("uv", "tool", "update-shell"),
            ),
            Remedy("Or, if you have pipx and Python 3.11 or newer:"),
            _commands(OtherCommand("pipx", "install", install_from), OtherCommand("pipx", "ensurepath")),
        ]
    else:
        parts.append(Remedy("Ask the sender for the git URL to install the program from."))
    parts += [
        Remedy(
            "Do not run '{command}': that is a stranger's package.",
            command=OtherCommand("pip", "install", "orbis"),
        ),
        Remedy("Save the attached file as {file}. Then take your seat, and read the rules:", file=file),
        _commands(Command("join", file, "--as", Term("placeholder", "YOUR-NAME")), Command("rules")),
        Remedy(
            "No computer at hand? A reply to this mail plays nothing. Ask a player to host you with "
            "'{command}', and you will get mails of your own that you play from by replying.",
            command=Command("host"),
        ),
    ]
    return parts


def _instructions(sight: Sight, file: Path) -> list[Words | Paragraph]:
    return [
        Remedy("To bring your copy up to date, save this mail or its attachment, then:"),
        _commands(Command("receive", Term("placeholder", "FILE"), "--into", file)),
        *_passing_on(sight, file),
        Remedy("If the attachment is lost, give - for FILE and paste this turn code:"),
    ]


def _passing_on(sight: Sight, file: Path) -> list[Words | Paragraph]:
    phase, send = sight.phase, _commands(Command("send", file))
    match phase:
        case Joining():
            return [Remedy("Once you have joined, pass the game on with:"), send]
        case Agreeing() | ToMove() | BotsDue():
            hidden = Message(
                "What lies face down is in no mail. "
                "It appears only in {name}'s own terminal, on receive or show.",
                name=story.signer_name(sight),
            )
            steps: list[Words | Paragraph] = [Remedy("After your move, pass the game on with:"), send]
            return [hidden, *steps] if sight.game.draws.face_down else steps
        case Over():
            return []
        case _:
            assert_never(phase)


def _commands(*commands: Command) -> Paragraph:
    return Paragraph(defused(str(Lines(*commands, indent=2))), "code")
