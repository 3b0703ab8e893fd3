"""A guest's Korean. It is read in any mail, whatever language that mail was in."""

import re

from orbis_cli.korean import GODS, KEYWORDS, has_hangul, spaced_out

ORDERS = {
    "board": "게임판|보드",
    "moves": "수|가능한 수",
    "hint": "힌트",
    "rules": "규칙",
    "help": "도움말",
    "undo": "무르기|되돌리기|무를게요|무르겠습니다|물러",
    "resign": "기권",
    "agree": "동의",
    "join": "참가|참여",
    "yes": "예|네|넵|응",
    "stop": "중지|수신 ?거부",
    "start": "시작",
    "away": "부재|자리 ?비움",
    "language": "언어",
}
SAY = "말(?:하기)?(?! (?:그대로|안|나온))"
NOTE = "메모"
REPLY_WITH = "답장에 쓸 말:"  # as the catalogue has it
PHONE_SIGNATURE = r"(?:나의|내|삼성|Android용) ?[\w ]{1,24}에서 보[냄냈]"
ABOUT_MAIL = "메일|수신|발신|기밀|비밀|첨부|바이러스|무단"
CONTACT_DETAILS = "전화|휴대폰|연락처|주소|사무실|팩스"
ABOUT_A_CHOICE = r"타일|아니|말고|[0-9] ?(?:으?로|이요|요)\b|[어아네게까]요"
ASSENT = "(?:[네예응] )?(?:맞아요?|맞습니다|좋아요?|좋습니다)"
PERSONAL = r"\b(?:제가|저는|내가|나는)\b|[어아네게까]요"

# Whole words only, since an office's footer has 아니라면 and the like.
NO = (
    r"\b(?:아니[다요오야고면]?|아니[에네]요|아뇨|아닙니다|안 ?(?:할|둘)\w*)\b|"
    r"말고|말아|취소|잠깐|잠시만|농담|무시(?:해|하)|[하두가]지 ?[마않]"
)
MISTAKE = r"\b(?:앗|아차|역시)\b|잘못|실수|오타|착각|정정"
HESITATION = r"\b(?:아직|아마|차라리)\b|대신|낫[겠네]|나을|고민|어때|어떨까|[할갈둘을볼]까"
QUESTION = r"(?:나요|까요|니까)\W*$"
FINISHED = re.compile(r"(?:요|니다|죠)$")
RUNS_ON = re.compile(r"\w*(?:[하으다라니되]면|는데|지만|거나)|또는|혹은|만약|혹시|나중에|다음에|원래")
CARRIES_ON = re.compile(
    r"(?:[은는을를도]|으?로|이?나|이?라고|또는|혹은)\b|하면|하려|하고 싶|했|괜찮|어떻|맞나"
)

_POLITE = re.compile(
    r"(?:[을를]|으?로|에)? ?(?:좀 )?"
    r"(?:(?:보여|알려|보내|바꿔|해)? ?(?:주세요|주십시오|줘요?)|부탁(?:합니다|해요|드립니다|드려요)|"
    r"(?:할|둘|놓을)[게께]요?|(?:하|두|놓)겠(?:습니다|어요)|합니다|둡니다|해요|입니다|이?요)$"
)
# After NFKC, the ㅎㅎ and ㅠㅠ that end a friendly line are conjoining letters.
_END = re.compile(r"(?<![\s~^\u1100-\u11ff.!?])[\s~^\u1100-\u11ff.!?]++$")
_SMILE = re.compile(r"[\s~^\u1100-\u11ff]")
_CELL_TAKEN = re.compile(
    r"([1-3] ?, ?[1-3]) ?(?:[을를] )?(?:가져[가오]기|가져갈게요?|가져가겠습니다|가져갑니다)"
)
_CELL_PLACED = re.compile(r"[1-3].{2,24}(?:열|타일|배치|놓기|쪽|층|황무지)")
_CELL_MENTIONED = re.compile(r"([1-3] ?, ?[1-3]) ?(?:[을를] )?(?=가져)")
_TAKE = re.compile(rf"\b(?:{'|'.join(KEYWORDS['take'])})\b")
_GOD = re.compile(r"(?<!의 )\b신(?: ?타일)?(?= (?!타일)\w)")
_GOD_ALONE = re.compile(rf"(?:{'|'.join(GODS)})의 ?신")


def in_english(line: str) -> str:
    """A folded line, with an order or the start of a move in English. Other Korean stays as it is."""
    if not has_hangul(line):
        return line
    end = _END.search(line)
    text, marks = (line[: end.start()], _SMILE.sub("", end[0]) or ".") if end else (line, "")
    text = text.strip("\"'`*_ ")
    bare = _POLITE.sub("", text).strip()
    order = _word_order(text) or _word_order(bare) or _move(text, bare)
    return order + marks if order else _with_moves_marked(spaced_out(text)) + marks


def _word_order(text: str) -> str | None:
    text = re.sub(rf"^(.+까지) ?({ORDERS['away']})$", r"\2 \1", text)
    for order, words in ORDERS.items():
        found = re.fullmatch(rf"(?:{words})(?::? (.+))?", text)
        if found and not found[1]:
            return order
        if found and order in ("rules", "agree", "away", "language"):
            argument = found[1].removesuffix("까지").strip()
            return f"{order} {argument}"
    return None


def _move(text: str, bare: str) -> str | None:
    if _GOD_ALONE.fullmatch(bare):
        return f"god {bare}"
    if chosen := re.fullmatch(r"(\w+) 신 ?타일(?: 가져가기)?", bare):
        return f"god {chosen[1]}"
    if taken := _CELL_TAKEN.match(text):
        return f"take {taken[1]}{bare[taken.end() :]}"
    marked = _with_moves_marked(spaced_out(bare))
    if marked.startswith(("take", "god ")) and not bare[0].isdigit():
        return marked
    return bare if _CELL_PLACED.fullmatch(bare) else None


def _with_moves_marked(text: str) -> str:
    text = _CELL_MENTIONED.sub(r"... take \1 ", text)
    return _GOD.sub("god", _TAKE.sub("take", text))


def without_politeness(text: str) -> str:
    return _POLITE.sub("", text).removesuffix("로").strip()
