"""The cue words of cues.yaml."""

from dataclasses import dataclass
from pathlib import Path

import yaml

from tieout.words import Lexicon


@dataclass(frozen=True)
class Comparison:
    sense: int  # +1 for more, -1 for less
    merit: bool = False  # better or worse, rather than larger or smaller
    metric: str | None = None  # the measure that the word implies
    verb: bool = False  # what it is compared with follows directly
    needs_object: bool = False  # otherwise the word has other uses: "above its average"
    superlative: bool = False


def phrases(listed: str) -> list[str]:
    return [phrase.strip() for phrase in listed.split(",")]


def _meanings() -> dict[str, tuple[str, object]]:
    groups: list[tuple[str, str, object]] = [(words, kind, None) for kind, words in WORDS["kinds"].items()]
    groups += [(WORDS[name], "direction", sense) for name, sense in (("up", 1), ("down", -1), ("either way", 0))]
    for entry in WORDS["comparisons"]:
        how = {name: value for name, value in entry.items() if name not in ("more", "less")}
        groups += [(entry[name], "comparison", Comparison(sense, **how)) for name, sense in (("more", 1), ("less", -1))]
    return {phrase: (kind, value) for words, kind, value in groups for phrase in phrases(words)}


WORDS = yaml.safe_load(Path(__file__).with_name("cues.yaml").read_bytes())
CUES = Lexicon(_meanings())
OPERATIONS = Lexicon({phrase: name for name, words in WORDS["operations"].items() for phrase in phrases(words)})
UNREPORTED = Lexicon(dict.fromkeys(phrases(WORDS["unreported"])))
COMMON = tuple(phrases(f"{WORDS['common endings']}, {WORDS['common words']}"))
CONNECTIVES = frozenset(phrases(WORDS["connectives"]))
