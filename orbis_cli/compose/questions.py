"""What a player can be asked about a move. A prompt, a page and a mail all ask these."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import ClassVar

from orbis_cli.errors import OrbisError
from orbis_cli.korean import keyword_of
from orbis_cli.messages import Command, Either, Lines, Message, Names, Plural, Remedy, Words
from orbis_cli.notation.read import read_move
from orbis_cli.notation.write import as_taught, write_move
from orbis_cli.rules.cubes import COLOURS, Cubes
from orbis_cli.rules.move import Move
from orbis_cli.text import folded


@dataclass(frozen=True)
class Asked(ABC):
    consequences: tuple[Words, ...] = field(default=(), compare=False, kw_only=True)  # a line an answer

    @property
    @abstractmethod
    def sentence(self) -> Words: ...

    @property
    def wording(self) -> Words:
        """The question comes last, where a prompt waits."""
        return Lines(
            self._introduction(), *(Lines(line, indent=2) for line in self.consequences), self.sentence
        )

    def _introduction(self) -> Words | None:
        return None


class YesOrNo(Asked):
    """A question whose answer is True or False."""

    default = True

    def _agrees(self, answer: bool | str) -> bool:
        if not isinstance(answer, bool):
            raise OrbisError("bad-move", Message("This question is answered with yes or no."))
        return answer


class Clause(Asked):
    """A question whose answer is the text after `keyword` in a move. So are its options and default."""

    keyword: ClassVar[str]

    def answered(self, move: Move, answer: bool | str) -> Move:
        if not isinstance(answer, str):
            raise OrbisError("bad-move", Message("This question is not answered with yes or no."))
        first, _, rest = answer.strip().partition(" ")
        words = rest if rest and keyword_of(folded(first)) == self.keyword else answer
        return read_move(f"{write_move(move)} {self.keyword} {words}")


@dataclass(frozen=True)
class Flip(YesOrNo):
    """The tile cannot be built, so to say no is to give up the move, with the refusal `code`."""

    why: Words
    code: str

    @property
    def sentence(self) -> Words:
        return Message("Flip it to wasteland?")

    def _introduction(self) -> Words:
        return self.why

    def answered(self, move: Move, answer: bool | str) -> Move:
        if not self._agrees(answer):
            remedy = Remedy("See your choices: {command}", command=Command("moves"))
            raise OrbisError(self.code, Message("Nothing was played."), remedy=remedy)
        return move._replace(waste=True)


@dataclass(frozen=True)
class UseEffect(YesOrNo):
    offering: int  # what a village or a sacrifice takes
    burn: Cubes  # what a volcano burns

    @property
    def sentence(self) -> Message:
        if self.burn:
            return Message("To keep its points, burn {cubes} from the market?", cubes=self.burn)
        return Plural(
            "To keep its points, give up {count} cube?",
            "To keep its points, give up {count} cubes?",
            self.offering,
        )

    def answered(self, move: Move, answer: bool | str) -> Move:
        return move._replace(skip=not self._agrees(answer))


@dataclass(frozen=True)
class Slot(Clause):
    keyword = "at"
    options: tuple[str, ...]
    default: str

    @property
    def sentence(self) -> Message:
        return Message("Where: {slots}?", slots=Either(map(as_taught, self.options)))


@dataclass(frozen=True)
class Trade(Clause):
    keyword = "trade"
    options: tuple[str, ...]
    held: Cubes
    due: Cubes
    default: str

    @property
    def sentence(self) -> Message:
        return Message("You hold {held} and must pay {due}. Which trades?", held=self.held, due=self.due)


@dataclass(frozen=True)
class Pay(Clause):
    keyword = "pay"
    count: int
    held: Cubes
    spare: Cubes  # what there is to pick from, once the trades are made and the coloured price is paid
    default: Cubes

    @property
    def sentence(self) -> Message:
        return Plural(
            "Pay which cube? You hold {held}.",
            "Pay which {count} cubes? You hold {held}.",
            self.count,
            held=self.held,
        )


@dataclass(frozen=True)
class Gain(Clause):
    keyword = "gain"
    count: int
    default: Cubes
    colours: str = COLOURS  # each may be picked any number of times

    @property
    def sentence(self) -> Message:
        return Plural(
            "Gain which cube, of {colours}?",
            "Gain which {count} cubes, of {colours}?",
            self.count,
            colours=Names(self.colours),
        )


@dataclass(frozen=True)
class Burn(Clause):
    keyword = "burn"
    wanted: Cubes
    lying: tuple[str, ...]  # a word for each cube that could be picked, such as R@1,2
    default: str

    @property
    def sentence(self) -> Message:
        return Message(
            "Burn {cubes} from where? There are: {places}.", cubes=self.wanted, places=" ".join(self.lying)
        )


@dataclass(frozen=True)
class Discard(Clause):
    keyword = "discard"
    count: int
    held: Cubes
    default: Cubes

    @property
    def sentence(self) -> Message:
        return Plural(
            "Discard which cube of {held}?",
            "Discard which {count} cubes of {held}?",
            self.count,
            held=self.held,
        )


Question = Flip | Slot | UseEffect | Trade | Pay | Gain | Burn | Discard
