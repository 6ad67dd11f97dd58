"""Where in the argument a topic belongs, judged by shared words."""

import math
import re
from collections import defaultdict

from casewright_core.argument.graph import Argument
from casewright_core.argument.search import WORD
from casewright_core.queries import answers, questions
from casewright_core.queries.lens import Lens

_ENDING = re.compile(r"((?<=\w{4})(ations?|ions?|ing|ed|es|e)|(?<=\w{3})s)$")
_EMPTY = {"the", "and", "are", "for", "that", "with", "from", "this", "has", "have", "not", "all"}
_UNSPACED = re.compile(r"[\u3040-\u30ff\u3400-\u9fff\u0e00-\u0e7f]")


def placements(lens: Lens, question: questions.SuggestPlacement) -> answers.Placements:
    argument = lens.argument
    scores: defaultdict[str, float] = defaultdict(float)
    matched: defaultdict[str, list[str]] = defaultdict(list)
    for stem, word in list(_stems(question.topic).items())[:40]:
        holders = lens.search(stem)
        for id in holders:
            if argument.elements[id].role in ("goal", "strategy"):
                # A rare word says more about where a topic belongs than a common one.
                scores[id] += math.log(1 + len(argument.elements) / len(holders))
                matched[id].append(word)

    def placement(id: str) -> answers.Placement:
        return answers.Placement(
            **dict(lens.brief(id)),
            score=round(scores[id], 2),
            matched=matched[id],
            path=_path_to(argument, id),
            undeveloped=argument.elements[id].undeveloped,
        )

    ranked = sorted(lens.in_order(scores), key=lambda id: -scores[id])
    return answers.Placements(**question.page(ranked, placement))


def _stems(topic: str) -> dict[str, str]:
    stems: dict[str, str] = {}
    for word in WORD.findall(topic.casefold()):
        if _UNSPACED.search(word):
            # Scripts written without spaces are matched two characters at a time.
            stems |= {word[at : at + 2]: word[at : at + 2] for at in range(max(len(word) - 1, 1))}
        elif len(word) > 2 and word not in _EMPTY:
            stems[_ENDING.sub("", word)] = word
    return stems


def _path_to(argument: Argument, id: str) -> list[str]:
    path = {id: None}
    while len(path) < 50:
        parents = sorted(link.parent for link in argument.links_above(id, "supported_by"))
        if not parents or parents[0] in path:
            break
        id = parents[0]
        path[id] = None
    return list(reversed(path))
