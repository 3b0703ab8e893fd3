"""Korean particles, whose form depends on how the word before them ends: 민수가, but 지민이.

A translation writes `{name:이/가}`, with the form for a final consonant first. `{word:'이/가}` also
puts the word in quotes.
"""

import re
import unicodedata

_RIEUL = 8  # the final consonant that takes 로 as a vowel does
_OTHER = 1
_NONE = 0
_SYLLABLES, _FINALS = range(0xAC00, 0xD7A4), 28
_DIGITS = "영일이삼사오육칠팔구"
_LETTERS = {"L": _RIEUL, "R": _RIEUL, "M": _OTHER, "N": _OTHER}


def with_particle(word: str, forms: str) -> str:
    after_consonant, after_vowel = forms.removeprefix("'").split("/")
    final = _final_consonant(word)
    if forms.startswith("'"):
        word = f"'{word}'"
    if final is None:
        return word + _both(after_consonant, after_vowel)
    like_a_vowel = final == _NONE or (final == _RIEUL and after_consonant.startswith("으"))
    return word + (after_vowel if like_a_vowel else after_consonant)


def _both(after_consonant: str, after_vowel: str) -> str:
    if after_consonant[1:] == after_vowel:
        return f"({after_consonant[0]}){after_vowel}"
    return f"{after_consonant}({after_vowel})"


def _final_consonant(word: str) -> int | None:
    """As a Korean reader would say the word. None for a script that we cannot sound out."""
    # Quotes, and a remark in brackets, are not spoken.
    spoken = re.sub(r"(?:\s*\([^()]*\)|[^\w*])+$", "", unicodedata.normalize("NFC", word[-80:]))
    last = spoken[-1:]
    if last == "*":
        last = "별"
    elif last.isascii() and last.isdigit():
        last = _DIGITS[int(last)]
    if last and ord(last) in _SYLLABLES:
        return (ord(last) - _SYLLABLES.start) % _FINALS
    unaccented = "".join(
        each for each in unicodedata.normalize("NFD", spoken) if not unicodedata.combining(each)
    )
    latin = re.search("[A-Za-z]+$", unaccented)
    return _final_of_latin(latin[0]) if latin else None


def _final_of_latin(word: str) -> int:
    if len(word) == 1 or re.fullmatch("[RYGBW]+", word):
        return _LETTERS.get(word[-1].upper(), _NONE)
    if re.search("(?i)le?$", word):
        return _RIEUL
    if re.search("(?i)(?:[mn]e?|ng|ck|(?<![aeiou])[aeiou][ckpt]|[aeiou]b)$", word):
        return _OTHER
    return _NONE
