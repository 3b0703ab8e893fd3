"""Doing what a guest has asked for. Nothing is played that they did not choose."""

from collections.abc import Sequence
from functools import partial
from typing import assert_never

from orbis_cli import facts as f
from orbis_cli.compose.draft import Draft
from orbis_cli.errors import REFUSED, UNPARSED, OrbisError
from orbis_cli.guests import answers
from orbis_cli.guests.hosted_game import NO_STATE, HostedGame
from orbis_cli.guests.reading.orders import Offer, Order, objections, read_order
from orbis_cli.guests.reading.quotes import Line
from orbis_cli.guests.reading.reply import Reply
from orbis_cli.messages import Message, Words, speaking
from orbis_cli.notation.values import read_language
from orbis_cli.notation.write import write_move
from orbis_cli.record.game import is_disputed
from orbis_cli.render.mail.guest_help import how_to_reply, rules_for_guests
from orbis_cli.render.sentences.entries import lines_of
from orbis_cli.render.sentences.notices import request_with_code
from orbis_cli.rules.move import Move
from orbis_cli.saves.actions.action import Action
from orbis_cli.saves.actions.joining import join
from orbis_cli.saves.actions.saying import say
from orbis_cli.saves.actions.seats import agree, resign
from orbis_cli.saves.actions.turns import play, undo
from orbis_cli.saves.entries import checked_note
from orbis_cli.saves.guards import Guards
from orbis_cli.store.state import ReplyInPlay, ReplyToken

_OFFERED = ("move", "undo", "agree", "join", "yes", "stop")


class Orders:
    """`keys` are those of the mail which was replied to."""

    def __init__(self, hosted: HostedGame, seat: int, reply: Reply, keys: Sequence[ReplyToken]) -> None:
        self._hosted, self._seat, self._reply = hosted, seat, reply
        self._name, self._guest = hosted.name(seat), hosted.guest(seat)
        # The subject's comes first. A key is current while the game is as its mail showed it.
        self._key = key = next((each for each in keys if each.head == hosted.game.head), None)
        self._can_undo = key is None and any(hosted.can_undo_from(seat, each.head) for each in keys)
        self._is_back = key is None and any(hosted.is_back_at(each.head) for each in keys)
        offer = Offer(key.offers, self._guest.objections) if key and (key.offers or key.confirms) else None
        gods = [word for god in hosted.game.edition.gods for word in (god.id, god.name)]
        self._order = read_order(reply.lines, gods, offer)
        if self._order.kind == "yes" and key and key.confirms:
            meant = read_order([Line(key.confirms)], gods)
            self._order = self._order._replace(kind=meant.kind, move=meant.move, argument=meant.argument)

    @property
    def is_a_persons(self) -> bool:
        """A robot's mail may say that someone is away, but holds no move."""
        return bool(self._order.likely) or self._order.kind not in ("unclear", "away", "note", "say")

    def carry_out(self) -> None:
        order = self._order
        self._guest.objections = objections(self._reply.lines)
        try:
            if order.language:
                self._hosted.set_language(self._seat, read_language(order.language))
            if order.kind in ("move", "unclear"):
                # If no move comes of this reply, the note waits for the one that does.
                self._guest.note = checked_note(order.note) or self._guest.note
            with speaking(self._hosted.language(self._seat)):
                self._carry_out(order)
        except OrbisError as refusal:
            if refusal.code == "out-of-date" and self._has_moved_on():
                self._answer([answers.OLD_MAIL], with_board=True)
            elif refusal.status in (REFUSED, UNPARSED):
                with speaking(self._hosted.language(self._seat)):
                    self._offer(answers.refused(refusal), [order] if order.move else [])
            else:
                raise

    def offer_at_known_address(self, sender: str) -> None:
        """The sender gets no answer."""
        told = Message(
            "A reply to your mail came from {sender}, and not from this address, so nothing was played. "
            "If it was yours, answer with your mail program's own Reply, since a button may send from "
            "another account. If not, tell your host.",
            sender=sender,
        )
        self._guest.objections = objections(self._reply.lines)
        if self._key and (likely := self._order.likely or [self._order] * (self._order.kind in _OFFERED)):
            self._offer([told], likely, may_loop=True)
        else:
            has_turn = self._seat in self._hosted.game.awaited
            self._hosted.answer(self._seat, [told], may_loop=True, with_board=has_turn, head=NO_STATE)

    def _carry_out(self, order: Order) -> None:
        match order.kind:
            case "stop":
                self._stop()
            case "start":
                self._guest.stopped = False
                self._answer([Message("You get mail about this game again.")], with_board=True)
            case "language":
                self._guest.welcomed = False  # they may not have been able to read how to play
                self._answer([Message("From now on, your mails are in this language.")], with_board=True)
            case "board" | "moves":
                self._answer([], with_board=True)
            case "help":
                self._answer(how_to_reply(), words=["board", "hint", "rules"])
            case "rules":
                self._answer(rules_for_guests(order.argument or None))
            case "hint":
                lines, moves = answers.hint(self._hosted.sight(self._seat), self._seat)
                self._answer(lines, moves=moves, with_board=self._key is None)
            case "note":
                self._guest.note = checked_note(order.note) or ""
                self._answer([Message("Your note will go to the others with your next move.")])
            case "say" | "away":
                self._do(partial(say, words=order.note or "", away=order.argument or None), self._present_key)
            case "undo" if self._can_undo:
                self._change(order, self._present_key)
            case "unclear" if self._key and self._key.confirms and order.doubt == "nothing":
                not_yes = Message("Your reply did not say 'yes', so nothing was played.")
                self._answer([not_yes], with_board=True, may_loop=True)
            case "unclear" if self._key:
                cause = answers.unclear(order, self._reply.is_whole)
                self._offer(cause, order.likely, may_loop=order.doubt in ("nothing", "may be quoted"))
            case "unclear" | "move" | "undo" | "resign" | "agree" | "join" | "yes":
                if self._key:
                    self._change(order, self._key)
                elif self._is_back and order.move:
                    self._key = self._present_key
                    self._offer(
                        [Message("Nothing was played, since that mail is from before an undo.")], [order]
                    )
                elif self._can_undo and self._seat not in self._hosted.game.awaited:
                    self._key, played = self._present_key, Message("You have moved already.")
                    self._offer([played], [Order("undo")], may_loop=order.kind == "unclear")
                else:
                    lines = [answers.OLD_MAIL, *([answers.CAN_UNDO] if self._can_undo else [])]
                    self._answer(lines, with_board=True, may_loop=order.kind == "unclear")
            case _:
                assert_never(order.kind)

    @property
    def _present_key(self) -> ReplyToken:
        return ReplyToken(guest=self._name, head=self._hosted.game.head)

    def _offer(self, cause: Sequence[Words | str], likely: Sequence[Order], may_loop: bool = False) -> None:
        """With a button for each likely order. Yes stands for the first."""
        sight = self._hosted.sight(self._seat)
        moves = answers.moves_like(sight, self._seat, [order.move for order in likely if order.move])
        confirms = self._key.confirms if self._key else ""
        words = [
            confirms if order.kind == "yes" else f"{order.kind} {order.argument}".strip()
            for order in likely
            if order.kind in _OFFERED and not order.move
        ]
        words = [word for word in words if word and word != "resign"]
        moves += [word for word in words if word.startswith(("take", "god")) and word not in moves]
        words = [word for word in words if word not in moves]
        first = next(iter([*moves, *words]), "")
        lines = [*cause, answers.YES_MEANS_THE_FIRST] if first else cause
        self._answer(lines, moves=moves, words=[*words, "board"], confirms=first, may_loop=may_loop)

    def _change(self, order: Order, key: ReplyToken) -> None:
        if order.kind == "move" and order.move:
            self._move(order.move, order.note)
        elif order.kind == "undo":
            self._do(partial(undo, note=order.note), key)
        elif order.kind == "join":
            self._do(partial(join, name=self._name), key)
        elif order.kind == "agree":
            self._agree(order.argument or key.request, is_typed=bool(order.argument), key=key)
        elif order.kind == "resign" and key.confirms == "resign":
            self._do(resign, key)
        elif order.kind == "resign":
            question = Message("Do you want to resign? That cannot be undone. Reply with yes if you do.")
            self._answer([question], words=["yes"], confirms="resign")
        else:
            self._answer(
                [Message("That mail asked no question, so nothing was played.")], words=["board", "help"]
            )

    def _move(self, move: Move, note: str | None) -> None:
        assert self._key is not None
        sight = self._hosted.sight(self._seat)
        if sight.is_to_move(self._seat):
            draft = Draft(sight.position, move)
            if answers.is_a_surprise(draft):
                opening = Message("Nothing was played yet. This is what your move would do:")
                question = answers.YES_MEANS_THE_FIRST
                offers = dict.fromkeys(
                    [write_move(draft.move), *answers.moves_like(sight, self._seat, [move])]
                )
                self._answer(
                    [opening, *draft.decisions, question],
                    moves=list(offers),
                    confirms=write_move(draft.move),
                )
                return
        self._do(partial(play, move=move, note=note or self._guest.note or None), self._key)
        self._guest.note = ""

    def _agree(self, code: str, is_typed: bool, key: ReplyToken) -> None:
        game = self._hosted.game
        asked = [request for request in game.waiting if self._seat in request.missing]
        is_plain = any(request.code == code and not is_disputed(game, request) for request in asked)
        if is_typed or is_plain or not asked:
            self._do(partial(agree, code=code or None) if asked else agree, key)
            return
        clear = [request for request in asked if not is_disputed(game, request)]
        question = Message("Say which request you agree to: reply with agree and its code.")
        rivals = Message(
            "There are rival requests about one seat. Ask its player by another channel for the code."
        )
        lines = [
            question,
            *(request_with_code(game, each) for each in clear),
            *([rivals] if clear != asked else []),
        ]
        self._answer(lines, words=[f"agree {request.code}" for request in clear])

    def _do(self, action: Action, key: ReplyToken) -> None:
        hosted, asked_by = self._hosted, self._reply.message_id or ""
        hosted.ledger.acting = ReplyInPlay(
            reply=self._reply.identity,
            guest=self._name,
            entries=len(hosted.game.events),
            sayings=_sayings_of(hosted, self._name),
            in_reply_to=asked_by,
        )
        hosted.write()
        report = hosted.saved.change(action, Guards(self._name, guest_at=key.head), passes_on=True)
        hosted.read()
        if report.result != "changed":
            self._answer([Message("You have your seat already.")], with_board=True)
            return
        events = [fact.event for fact in report.facts_of(f.Logged)]
        hosted.note_played(self._seat, events)
        hosted.facts += [f.Outcome("further"), *report.facts_of(f.Said), *report.facts_of(f.Agreed)]
        told = report.worded((fact for fact in report.facts if not isinstance(fact, f.Caution)), "guest")
        self._answer(answers.receipt(told, can_undo=bool(events and events[0].turn)), is_receipt=True)

    def _stop(self) -> None:
        hosted = self._hosted
        hosted.ledger.answers = [answer for answer in hosted.ledger.answers if answer.guest != self._name]
        self._guest.stopped = True
        hosted.facts.append(f.GuestStopped(self._name))

    def _has_moved_on(self) -> bool:
        self._hosted.read()
        return self._key is None or self._key.head != self._hosted.game.head

    def _answer(self, lines: Sequence[Words | str], may_loop: bool = False, **details: object) -> None:
        """An answer with no board, to a reply to an old mail, must not bring a key to the unseen present."""
        if self._key is None:
            details["head"] = NO_STATE
        lines = [*lines, *answers.withheld(self._order.withheld)]
        self._hosted.answer(self._seat, lines, may_loop, in_reply_to=self._reply.message_id or "", **details)


def _sayings_of(hosted: HostedGame, name: str) -> int:
    return sum(saying.player == name for saying in hosted.game.sayings)


def finish_interrupted(hosted: HostedGame) -> None:
    """If a kill came between playing a reply and noting that, its receipt is still owed."""
    acting, hosted.ledger.acting = hosted.ledger.acting, None
    seat = hosted.game.seat_named(acting.guest) if acting else None
    if acting is None or seat is None:
        return
    own = [
        event for event in hosted.game.events[acting.entries :] if event.entry.via and event.author == seat
    ]
    if own or _sayings_of(hosted, acting.guest) > acting.sayings:
        can_undo = bool(own and own[-1].turn)
        hosted.note_played(seat, own)
        hosted.guest(seat).note = "" if can_undo else hosted.guest(seat).note
        hosted.answer(
            seat,
            answers.receipt(lines_of(own), can_undo),
            is_receipt=True,
            in_reply_to=acting.in_reply_to,
        )
        hosted.ledger.handled.append(acting.reply)
    hosted.write()
