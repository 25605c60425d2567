"""Numbers written in words, in English and Chinese."""

import re

_SMALL = (  # noqa: SIM905
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
).split()
_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_WORDS = {word: n for n, word in enumerate(_SMALL)} | {word: 10 * n for n, word in enumerate(_TENS, 2)}
_DIGITS = {char: n for n, char in enumerate("零一二三四五六七八九")} | {"〇": 0, "两": 2}
_PLACES = {"十": 10, "百": 100, "千": 1000}

_WORD = "(?:" + "|".join(sorted(_WORDS, key=len, reverse=True)) + r")\b"
ENGLISH = rf"\b{_WORD}(?:[ -](?:hundred(?: and)?\b|point(?= {_WORD})|{_WORD})){{0,7}}"
CHINESE = "[零〇一二两三四五六七八九十百][零〇一二两三四五六七八九十百千]{0,11}(?:点[零〇一二三四五六七八九]{1,6})?"


def read_number(text: str) -> tuple[float, int]:
    """The value of digits, `ENGLISH` or `CHINESE`, and how many decimals were given."""
    if text[0].isdigit() or text[0] == ".":
        return float(text.replace(",", "")), len(text.partition(".")[2])
    whole, *rest = re.split("点|[ -]point ", text.lower(), maxsplit=1)
    tokens = "[a-z]+|[^ -]"
    total = pending = 0
    for token in re.findall(tokens, whole):
        if token in _PLACES:
            total, pending = total + (pending or 1) * _PLACES[token], 0
        elif token == "hundred":
            total *= 100
        elif token in _DIGITS:
            pending = pending * 10 + _DIGITS[token]
        else:
            total += _WORDS.get(token, 0)
    decimals = "".join(str((_WORDS | _DIGITS).get(token, "")) for token in re.findall(tokens, "".join(rest)))
    return float(f"{total + pending}.{decimals}0"), len(decimals)
