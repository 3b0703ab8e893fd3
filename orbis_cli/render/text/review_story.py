"""The two or three sentences with which a review opens."""

from orbis_cli.analysis.review import Review
from orbis_cli.analysis.story import Story, Swing, story_of
from orbis_cli.messages import Message, Sentences, Words
from orbis_cli.render.reasons import percent
from orbis_cli.render.sentences.pieces import tile_name
from orbis_cli.render.sentences.story import opening_sentence
from orbis_cli.render.text.score_sheet import tie_told

_MUCH = 0.1  # of the chance to win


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
        return Sentences(opening_sentence(review.sight), tie_told(review.sight))
    chance = percent(review.turns[-1].verdict.at_played.chances[seat])
    facts = {"name": review.names[seat], "chance": chance}
    if review.sight.over:
        return Message("On the board {name} had the best chance to win, {chance}.", **facts)
    return Message("{name} has the best chance to win, {chance}.", **facts)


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
    facts = {"name": name, "choices": f"{story.choices:+.0%}", "luck": f"{story.luck:+.0%}"}
    figures = Message(
        "In all, mistakes moved {name}'s chance by {choices}, and the draws by {luck}.", **facts
    )
    if max(story.choices, story.luck) < _MUCH:
        return figures
    if story.choices >= story.luck:
        return Sentences(Message("Choices counted for more than luck."), figures)
    return Sentences(Message("Luck counted for more than choices."), figures)
