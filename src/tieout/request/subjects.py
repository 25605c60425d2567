"""The companies that a request names, whether or not the desk knows them."""

import re
from collections.abc import Callable, Sequence
from difflib import get_close_matches

from tieout.card import Subject
from tieout.errors import RunError
from tieout.language import HAN, say
from tieout.words import unusual_words

Search = Callable[[str], list[Subject]]

_JOINED = re.compile(
    r"\s*(?:'s)?\s*(?:,|,? ?and|or|vs\.?|versus|against|with|to|、|，|和|与|跟|及|对比|还是)\s*", re.IGNORECASE
)


def resolve(name: str, search: Search, known: Sequence[Subject]) -> Subject:
    """The one subject that a name means, from data alone. Anything else is an error that lists the candidates."""
    found = search(name)
    if len(found) == 1:
        return found[0].model_copy(update={"names": tuple(dict.fromkeys((*found[0].names, name)))})
    if found:
        options = _options(found)
        raise RunError(say(f"'{name}' could be {options}. Use the symbol.", f"“{name}”可能指 {options}。请改用代码。"))
    by_name = {each.lower(): subject for subject in known for each in (subject.symbol, *subject.names)}
    near = [by_name[each] for each in get_close_matches(name.lower(), by_name, n=5, cutoff=0.6)]
    options = _options(list(dict.fromkeys(near)) or known[:12])
    raise RunError(
        say(
            f"Unknown subject '{name}'. Candidates: {options}. Use its symbol, give its data with --data, "
            "or add the name to names.yaml.",
            f"无法识别“{name}”。候选：{options}。请改用代码、用 --data 提供数据，或把名称加入 names.yaml。",
        )
    )


def _options(subjects: Sequence[Subject]) -> str:
    return ", ".join(f"{s.symbol} ({s.name})" if s.name != s.symbol else s.symbol for s in subjects)


def likely_names(request: str, rest: str, named: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Unknown words that stand where a company would. Passing over one would answer half the request."""
    phrases: list[tuple[int, int]] = []
    for word in unusual_words(rest):
        if word[0][0].isdigit() and not re.fullmatch(r"\d[A-Z]\w*", word[0]):
            continue
        if phrases and request[phrases[-1][1] : word.start()] in (" ", " & ", " of ") and word[0][0].isupper():
            phrases[-1] = (phrases[-1][0], word.end())
        else:
            phrases.append(word.span())
    likely = []
    for start, end in phrases:
        text, after = request[start:end], rest[end:]
        beside = any(
            _JOINED.fullmatch(request, end, s) or _JOINED.fullmatch(request, e, start)
            for s, e in named + phrases
            if s != start
        )
        owns = re.match(r"'s\b|’s\b| (?:stock|shares)\b|[的在]?\s?\0| (?:in|for|since|over) (?:the )?\0", after)
        if any(s == end + 1 for s, _ in named) and not HAN.match(text):  # "Quantify Acme's debt"
            owns = None
        is_first = not re.sub(r"[\s\0]", "", rest[:start]) or rest[:start].rstrip().endswith((".", "?", ":"))
        if HAN.match(text) or text.islower():
            next_to_name = any(
                _JOINED.fullmatch(request, end, s) or _JOINED.fullmatch(request, e, start) for s, e in named
            )
            if text.endswith(("ing", "ed", "ly")) and re.match(r" (?:to|with) |,", request[end:]):  # "accruing to Acme"
                continue
            is_name = next_to_name or (not named and bool(owns or beside) and (request.islower() or not text.isascii()))
        else:
            is_name = bool(beside or owns) if is_first else bool(beside or re.match("['’]s", after)) or not named
        if is_name:
            likely.append((start, end))
    return likely
