"""The two or three sentences with which a review opens."""

from orbis_cli.analysis.review import Review
from orbis_cli.analysis.story import Story, Swing, story_of
from orbis_cli.messages import Message, Words
from orbis_cli.render.reasons import percent, signed
from orbis_cli.render.sentences.pieces import tile_name
from orbis_cli.render.sentences.story import opening_sentence

_MUCH = 1.0  # in points


def story_told(review: Review) -> list[Words]:
    if not review.turns:
        return []
    story = story_of(review)
    name = review.names[story.favourite]
    return [
        _standing(review, story.favourite),
        _turning_point(story.turning_point, name, review),
        _weighed(story, name),
    ]


def _standing(review: Review, seat: int) -> Words:
    if review.sight.position.over:
        return opening_sentence(review.sight)
    chance = percent(review.turns[-1].verdict.at_played.chances[seat])
    return Message(
        "On the board {name} has the best chance to win, {chance}.", name=review.names[seat], chance=chance
    )


def _turning_point(swing: Swing | None, name: str, review: Review) -> Words:
    if swing is None:
        return Message("No single move or draw turned the game.")
    turn = swing.turn
    facts = {"turn": turn.number, "name": name, "start": percent(swing.start), "end": percent(swing.end)}
    if swing.is_draw and turn.draw:
        return Message(
            "The game turned on the {tile} drawn after turn {turn}, which took {name}'s chance "
            "from {start} to {end}.",
            tile=tile_name(turn.draw.tile),
            **facts,
        )
    return Message(
        "The game turned on {rival}'s move in turn {turn}, which took {name}'s chance from {start} to {end}.",
        rival=review.names[turn.before.seat],
        **facts,
    )


def _weighed(story: Story, name: str) -> Words:
    facts = {"name": name, "choices": signed(story.choices), "luck": signed(story.luck)}
    if max(story.choices, story.luck) < _MUCH:
        return Message("Neither clear mistakes ({choices}) nor the draws ({luck}) gave {name} much.", **facts)
    if story.choices >= story.luck:
        return Message("Choices did more for {name} than luck: {choices} points against {luck}.", **facts)
    return Message("Luck did more for {name} than choices: {luck} points against {choices}.", **facts)
