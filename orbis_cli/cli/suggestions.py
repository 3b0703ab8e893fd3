"""What a player wanted who typed a command that there is not."""

from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches
from typing import Any

from orbis_cli.cli.options import DEFAULT_SAVE
from orbis_cli.errors import OrbisError
from orbis_cli.messages import AsTyped, Command, Lines, Message, Remedy, Sentences, Words
from orbis_cli.notation.read import GOD_WORDS, TAKE_WORDS
from orbis_cli.text import excerpt, without_urls

_WORDS_FOR_HELP = ("help", "?", "usage", "commands", "man", "도움말", "도움", "사용법", "명령어")
OTHER_WORDS = {
    "play": "start begin continue resume go tutorial 시작 플레이 계속 이어하기",
    "new": "start begin create init restart reset 시작 새게임 만들기",
    "move": "turn build place 두기 배치",
    "undo": "back takeback revert oops cancel 무르기 되돌리기 취소",
    "show": "board view look display print market 게임판 보드 보기 시장",
    "moves": "options legal choices 수",
    "rules": "manual howto guide learn 규칙 룰 설명서",
    "hint": "suggest advice tip best 힌트 추천",
    "review": "analyse analyze mistakes 복기 분석",
    "score": "points result winner 점수 결과",
    "log": "history past turns 기록 내역",
    "render": "picture image draw replay png svg html 그림",
    "status": "list ls games who whose 상태 목록 차례",
    "receive": "import load paste 받기",
    "sync": "pass push pull update 동기화 넘기기",
    "send": "pass mail email share invite 보내기 메일 넘기기 초대",
    "send --remind": "remind reminder nudge poke ping 재촉 독촉",
    "fetch": "inbox collect 가져오기",
    "watch": "notify alert wait 알림",
    "say": "chat talk tell message note away 말 말하기 채팅 메모",
    "rematch": "again 재대결",
    "standings": "ranking leaderboard ratings stats 순위",
    "join": "claim sit 참가",
    "host": "guest 호스트 게스트",
    "leave": "quit exit stop 나가기 종료 그만",
    "seat": "좌석",
    "resign": "quit concede surrender forfeit giveup 기권 항복 포기 그만",
    "handover": "kick replace 좌석넘기기",
    "agree": "accept approve consent 동의",
    "auto": "bot ai computer 봇 자동",
    "edition show": "tiles gods 에디션 타일 신타일",
    "setup": "account login 계정",
    "address": "주소",
    "config": "settings set preferences 설정",
    "config language": "language lang english korean 언어 한국어 영어",
    "verify": "check validate 검증 확인",
    "restore": "recover repair fix 복구",
    "--version": "version 버전",
}


def no_such_command(root: Any, args: Sequence[str]) -> OrbisError:
    word, names = args[0], root.list_commands(None)
    cause = Message("There is no command '{word}'.", word=excerpt(without_urls(word)))
    if _is_move(args):
        whole = Command("move", DEFAULT_SAVE, AsTyped(excerpt(" ".join(args), 100)))
        return OrbisError("usage", cause, remedy=Remedy("A move is played with: {command}", command=whole))
    see_all = Remedy("See them all: {command}", command=Command("--help"))
    meanings = _meanings()
    meant = _respelled(word, [*names, *meanings, *_WORDS_FOR_HELP])
    if meant in names:
        guess = Message("Did you mean '{word}'?", word=meant)
        return OrbisError("usage", Sentences(cause, guess), remedy=see_all)
    if meant in _WORDS_FOR_HELP:
        about = [name for name in args[1:2] if name in names]
        return OrbisError("usage", cause, remedy=Remedy("See: {command}", command=Command(*about, "--help")))
    offers = [line for words in meanings.get(meant, []) for line in _offer(root, words.split())]
    return OrbisError("usage", cause, remedy=[*offers, see_all])


def _is_move(args: Sequence[str]) -> bool:
    """Some words start a move only if more follows: alone, they stand for a command."""
    has_more = any(not arg.startswith("-") for arg in args[1:])
    return args[0] in TAKE_WORDS | GOD_WORDS and (has_more or args[0] not in _meanings())


def _meanings() -> Mapping[str, list[str]]:
    meanings: dict[str, list[str]] = {}
    for command, words in OTHER_WORDS.items():
        for word in words.split():
            meanings.setdefault(word, []).append(command)
    return meanings


def _respelled(word: str, known: list[str]) -> str:
    """Only a slip of the fingers is mended: words that merely look alike mean different things."""
    if word in known:
        return word
    jumbled = [each for each in known if sorted(each) == sorted(word)]
    close = get_close_matches(word[:40], known, n=1, cutoff=0.75)
    begun = [each for each in known if len(word) > 2 and each.startswith(word)]
    return next(iter([*jumbled, *begun, *close]), word)


def _offer(root: Any, words: list[str]) -> Iterator[Words]:
    """The command, and below it what it does. One that needs more words is offered with --help."""
    command = root.get_command(None, words[0]) or root
    command = getattr(command, "commands", {}).get(words[-1], command)
    flags = [param for param in command.params if words[-1] in param.opts]
    is_whole = flags or not (hasattr(command, "commands") or any(param.required for param in command.params))
    typed = Command(*words) if is_whole else Command(*words, "--help")
    yield Remedy("Perhaps you want: {command}", command=typed)
    summary = (flags[0] if flags else command).help.split("\n\n")[0]
    yield Lines(" ".join(summary.split()), indent=2)
