"""The Korean typed at a terminal: answers, the prompt's words, and what is tried in place of a command."""

# A Korean keyboard types ㅛ on the key of y, and ㅜ on that of n.
YES = "예 네 응 ㅇ ㅇㅇ ㅛ"
NO = "아니요 아니오 아뇨 아니 ㄴ ㄴㄴ ㅜ"
CANCEL = "취소 종료 그만 무르기"

# The prompt teaches the first of each.
PROMPT_WORDS = {
    "help": ("도움말", "도움"),
    "hint": ("힌트",),
    "rules": ("규칙",),
    "moves": ("수",),
    "board": ("게임판",),
    "score": ("점수",),
    "log": ("기록",),
    "undo": ("무르기",),
    "say": ("말", "말하기"),
    "skip": ("나중에", "건너뛰기"),
    "quit": ("종료", "끝내기", "그만"),
}

WORDS_FOR_HELP = ("도움말", "도움", "사용법", "명령어")
COMMAND_WORDS = {
    "play": "시작 플레이 계속 이어하기",
    "new": "시작 새게임 만들기",
    "move": "두기 배치",
    "undo": "무르기 되돌리기 취소",
    "show": "게임판 보드 보기 시장",
    "moves": "수",
    "rules": "규칙 룰 설명서",
    "hint": "힌트 추천",
    "review": "복기 분석",
    "score": "점수 결과",
    "log": "기록 내역",
    "render": "그림",
    "status": "상태 목록 차례",
    "receive": "받기",
    "sync": "동기화 넘기기",
    "send": "보내기 메일 넘기기 초대",
    "send --remind": "재촉 독촉",
    "fetch": "가져오기",
    "watch": "알림",
    "say": "말 말하기 채팅 메모",
    "rematch": "재대결",
    "standings": "순위",
    "join": "참가",
    "host": "호스트 게스트",
    "leave": "나가기 종료 그만",
    "seat": "좌석",
    "resign": "기권 항복 포기 그만",
    "handover": "좌석넘기기",
    "agree": "동의",
    "auto": "봇 자동",
    "edition show": "에디션 타일 신타일",
    "setup": "계정",
    "address": "주소",
    "config": "설정",
    "config language": "언어 한국어 영어",
    "verify": "검증 확인",
    "restore": "복구",
    "--version": "버전",
}
