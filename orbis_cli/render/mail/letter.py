"""The words of a turn mail, as plain text and as HTML."""

from html import escape
from pathlib import Path
from typing import assert_never

from orbis_cli.messages import Command, Lines, Message, OtherCommand, Remedy, Sentences, Term, Words
from orbis_cli.record.game import Game
from orbis_cli.record.phase import Agreeing, BotsDue, Joining, Over, ToMove
from orbis_cli.record.sight import Sight, public_sight
from orbis_cli.record.turn_code import defused, write_code
from orbis_cli.render.frame import WIDTH, wrapped
from orbis_cli.render.sentences import story
from orbis_cli.render.sentences.entries import note_of, sides_told, told
from orbis_cli.render.sentences.sayings import due_told, recent_sayings
from orbis_cli.render.text.board import board

_MONOSPACE = (
    "font-family:ui-monospace,Menlo,Consolas,'Courier New',monospace;"
    "font-size:12px;white-space:pre;overflow-x:auto"
)
_HEAD = (
    '<head><meta name="viewport" content="width=device-width,initial-scale=1">'
    '<meta name="color-scheme" content="light dark"></head>'
)
_MOST_RECENT = 12
_PARAGRAPH = '<p style="overflow-wrap:anywhere">{}</p>'
_PICTURE = '<p><img src="cid:{id}" width="420" style="max-width:100%" alt="{alt}"></p>'


class _Commands(Lines):
    """A block that is never wrapped, so that each command can be copied."""

    def __init__(self, *commands: Command) -> None:
        super().__init__(*commands, indent=2)


def subject(game: Game, remind: bool) -> str:
    sight = public_sight(game)
    facts = {"game": game.name, "turn": story.turn_at_hand(sight), "state": story.state(sight)}
    if remind:
        return str(Term("mail subject", "Reminder: [Orbis] {game}: turn {turn}, {state}", **facts))
    return str(Term("mail subject", "[Orbis] {game}: turn {turn}, {state}", **facts))


def for_pasting(game: Game, file: Path, remind: bool = False) -> str:
    nudge = f"{_as_text(_nudge(game))}\n\n" if remind else ""
    advice = Lines(
        Remedy("To take this turn in, paste the code above into:"),
        _Commands(Command("receive", "-", "--into", file)),
    )
    # The code leads, since a chat may cut the rest off.
    rest = f"{advice}\n\n{board(public_sight(game), file).rstrip()}"
    return f"{nudge}{write_code(game)}\n\n{defused(rest)}"


def greets_newcomers(game: Game) -> bool:
    return len(game.turns) < len(game.seats) and not game.over


def bodies(
    game: Game, file: Path, install_from: str | None, remind: bool, picture_id: str
) -> tuple[str, str]:
    sight = public_sight(game)
    news = [Sentences(_nudge(game) if remind else None, story.opening_sentence(sight)), *_news(sight)]
    steps = _for_newcomers(game, file, install_from) if greets_newcomers(game) else []
    steps += _instructions(sight, file)
    table, code = defused(board(sight, file).rstrip()), write_code(game, with_setup=greets_newcomers(game))
    plain_text = "\n\n".join([*map(_as_text, news), table, *map(_as_text, steps), code]) + "\n"
    picture = _PICTURE.format(id=picture_id, alt=escape(str(Message("The board, as in the text"))))
    html = [*map(_as_html, news), picture, _fixed(table), *map(_as_html, steps), _fixed(code)]
    return plain_text, f"<!DOCTYPE html>\n<html>{_HEAD}<body>\n" + "\n".join(html) + "\n</body></html>\n"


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


def _for_newcomers(game: Game, file: Path, install_from: str | None) -> list[Words]:
    parts: list[Words] = [Message("New to this? Orbis is a board game, and this mail is a move in it.")]
    if install_from:
        parts += [
            Remedy(
                "To install it, get git, and uv from {url}. Then type these, and open a new terminal:",
                url="https://docs.astral.sh/uv/",
            ),
            _Commands(
                OtherCommand("uv", "tool", "install", install_from),
                OtherCommand("uv", "tool", "update-shell"),
            ),
            Remedy("Or, if you have pipx and Python 3.11 or newer:"),
            _Commands(OtherCommand("pipx", "install", install_from), OtherCommand("pipx", "ensurepath")),
        ]
    else:
        parts.append(Remedy("Ask the sender for the git URL to install the program from."))
    parts += [
        Remedy(
            "Do not run '{command}': that is a stranger's package.",
            command=OtherCommand("pip", "install", "orbis"),
        ),
        Remedy("Save the attached file as {file}. Then take your seat, and read the rules:", file=file),
        _Commands(Command("join", file, "--as", Term("placeholder", "YOUR-NAME")), Command("rules")),
    ]
    parts.append(
        Remedy(
            "No computer at hand? A reply to this mail plays nothing. Ask a player to host you with "
            "'{command}', and you will get mails of your own that you play from by replying.",
            command=Command("host"),
        )
    )
    return parts


def _instructions(sight: Sight, file: Path) -> list[Words]:
    return [
        Remedy("To bring your copy up to date, save this mail or its attachment, then:"),
        _Commands(Command("receive", Term("placeholder", "FILE"), "--into", file)),
        *_passing_on(sight, file),
        Remedy("If the attachment is lost, give - for FILE and paste this turn code:"),
    ]


def _passing_on(sight: Sight, file: Path) -> list[Words]:
    phase, send = sight.phase, _Commands(Command("send", file))
    match phase:
        case Joining():
            return [Remedy("Once you have joined, pass the game on with:"), send]
        case Agreeing() | ToMove() | BotsDue():
            hidden = Message(
                "What lies face down is in no mail. "
                "It appears only in {name}'s own terminal, on receive or show.",
                name=story.signer_name(sight),
            )
            steps: list[Words] = [Remedy("After your move, pass the game on with:"), send]
            return [hidden, *steps] if sight.game.sealed else steps
        case Over():
            return []
        case _:
            assert_never(phase)


def _as_text(part: Words) -> str:
    text = defused(str(part))
    return text if isinstance(part, _Commands) else "\n".join(wrapped(text, WIDTH))


def _as_html(part: Words) -> str:
    text = defused(str(part))
    return _fixed(text) if isinstance(part, _Commands) else _PARAGRAPH.format(escape(text, quote=False))


def _fixed(part: str) -> str:
    return f'<pre style="{_MONOSPACE}">{escape(part, quote=False)}</pre>'
