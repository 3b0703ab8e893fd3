"""A move as text."""

from orbis_cli import korean
from orbis_cli.messages.language import spoken
from orbis_cli.rules.market import CELL_NAMES
from orbis_cli.rules.move import Move


def clauses(move: Move) -> dict[str, str]:
    """The words of each clause that the move has, in the order of a full move."""
    words = {
        "at": move.slot or "",
        "trade": " ".join([f"{given}:{got}" for given, got in move.trades]),
        "pay": move.pay,
        "gain": move.gain,
        "burn": " ".join([burn_word(colour, cell) for colour, cell in move.burn]),
    }
    return {
        **({"god": move.god or ""} if move.cell is None else {"take": CELL_NAMES[move.cell]}),
        **({"waste": ""} if move.waste else {}),
        **{keyword: value for keyword, value in words.items() if value},
        **({"skip": ""} if move.skip else {}),
        **({"discard": move.discard} if move.discard else {}),
    }


def burn_word(colour: str, cell: int) -> str:
    return f"{colour}@{CELL_NAMES[cell]}"


def write_move(move: Move) -> str:
    return " ".join([f"{keyword} {value}".rstrip() for keyword, value in clauses(move).items()])


def as_taught(word: str) -> str:
    """A move's English word, in the language being spoken."""
    return korean.word_for(word) if spoken() == korean.LANGUAGE else word
