"""Text to search terms, in English and Chinese."""

import re
import unicodedata

from tieout.language import HAN

_TOKEN = re.compile(r"[\u3400-\u9fff]+|[^\W_\u3400-\u9fff]+")

# Words that ask, rather than say what is asked about.
_ASKING = """
a about according address all also am amount an and answer any anything approximately are as assume assuming base
based basing be been being between both but by calculate calculated can clearly compare compared compute computed
could decimal define defined definition describe details did difference differ do does doing done during each explain
find following for from give given had happened has have he her here his how i if important in into is it its just
know like many matter matters may me mean meaning means meant measured measures might most much must my need no not
only or our out outlined over place places please primarily provide provided question require requires respond
response roughly round s say says shall she should show shown so some such tell than that the their them then there
these they this those through under us usd use used useful using utilizing versus very vs was we were what whats when
where whether which while who whom whose why will with within work works would you your
"""
# These can stand inside a term: "return on equity", "value at risk".
_JOINING = frozenset(["at", "of", "on", "per", "to"])
STOP = frozenset(_ASKING.split()) | _JOINING
_ASKING_ZH = re.compile(
    "什么是|什么叫做?|是什么|有什么|有哪些|是多少|为什么|怎么样|怎么算|是指|指的是|什么|何谓|意思|含义|定义|请问|解释|介绍|一下"
    "|告诉我|可以|能否|应该|用于|对于|关于|哪里|哪个|如何|怎么|怎样|多少|哪些|是否|计算|区别|要求|[的了吗呢是和与及请谁]"
)


def fold(text: str) -> str:
    """Lower case, with full-width forms and ligatures made plain, and "R&D" or "AT&T" kept as one word."""
    return re.sub(r"(?<=\w)&(?=\w)", "", unicodedata.normalize("NFKC", text).lower())


def tokens(text: str) -> list[str]:
    """Words. Chinese has no spaces, so each pair of neighbouring characters stands for one."""
    found = []
    for word in _TOKEN.findall(fold(text)):
        if len(word) > 2 and HAN.match(word):
            found += [word[i : i + 2] for i in range(len(word) - 1)]
        else:
            found.append(word)
    return found


def terms(query: str) -> list[str]:
    """The words of a query that are worth searching for, each once."""
    return list(dict.fromkeys(word for word in tokens(_ASKING_ZH.sub(" ", query)) if word not in STOP))


def clauses(query: str) -> list[str]:
    return re.split(r"[,;:?!。、和与及]|\.(?!\w)|\band\b", fold(query))


def phrases(query: str) -> list[str]:
    """What a query is about: "What is the Sharpe ratio?" gives ["sharpe ratio"]."""
    found = []
    for part in clauses(_ASKING_ZH.sub(",", query)):
        run: list[str] = []
        for word in [*_TOKEN.findall(part), "the"]:
            if word not in STOP or (run and word in _JOINING):
                run.append(singular(word))
            elif run:
                found.append(" ".join(run[:-1] if run[-1] in _JOINING else run))
                run = []
    return found


def singular(word: str) -> str:
    return re.sub(r"ie$", "y", word.removesuffix("s")) if len(word) > 3 else word


def spoken(text: str) -> str:
    """A form in which one text is found in another by `in`, whole words only and plurals aside."""
    return f" {' '.join(map(singular, tokens(text)))} "


def is_question(text: str) -> bool:
    return bool(re.search(r"(?i)[?？]|^\s*(?:wh(?:at|o|ich|en|ere|y)|how|define|explain|tell)\b|什么|[吗谁]", text))


def headwords(title: str) -> list[list[str]]:
    """The names in a heading such as "Maximum drawdown (max drawdown, MDD)", each as its phrases."""
    name, _, others = fold(title).partition("(")
    return [found for part in [name, *re.split("[,、]", others)] if (found := phrases(part))]
