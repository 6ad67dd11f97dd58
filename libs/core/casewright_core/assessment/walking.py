"""The order in which an assessor reads a case, and what they read for each claim."""

from collections.abc import Iterable, Iterator
from typing import Literal

from pydantic import BaseModel, Field

from casewright_core.argument.records import ChallengeState, LinkKind
from casewright_core.argument.resting import original_of
from casewright_core.assessment.grounds import Grounds
from casewright_core.queries.answers import Brief
from casewright_core.queries.details import terms_in
from casewright_core.queries.lens import Lens
from casewright_core.queries.views import TermView
from casewright_core.report.register import EvidenceEntry, entry_of
from casewright_core.status.explaining import nearest_causes
from casewright_core.status.structure import Structure
from casewright_core.status.values import Status, StatusCause

MOST_LINES = 500


def claims_under(structure: Structure, tops: Iterable[str]) -> list[str]:
    """From the evidence up: each claim follows all those that it rests on."""
    elements, tops = structure.argument.elements, list(tops)
    order, seen, path = [], set[str](), [("", iter(tops))]
    while path:
        if (id := next((each for each in path[-1][1] if each not in seen), None)) is None:
            order.append(path.pop()[0])
        else:
            seen.add(id)
            path.append((id, structure.rests_on(id)))
    goals = {id for id in order if (e := elements.get(id)) and e.role == "goal" and not e.cites}
    goals.update(tops)
    return [id for id in order if id in goals]


class GroundLine(Brief):
    """One thing under or above a claim. A plain citation is shown as what it cites."""

    depth: int
    relation: LinkKind | Literal["claim_point", "cites"]
    description: str
    link_status: Status
    # For a challenge.
    state: ChallengeState | None = None
    reason: str = ""
    evidence: EvidenceEntry | None = None


class ClaimGrounds(BaseModel):
    claim: GroundLine
    causes: list[StatusCause] = Field(description="Why its status is not `supported`.")
    below: list[GroundLine] = Field(description="Down to the evidence, or to the next claims.")
    inherited: list[GroundLine]
    more: int = Field(description=f"How many lines each list leaves out past {MOST_LINES}, in all.")
    terms: list[TermView]


def grounds_to_read(lens: Lens, grounds: Grounds, id: str) -> ClaimGrounds:
    below = list(_below(lens, id))
    inherited = {lens.argument.links[k].child: (k, 0, None) for k in grounds.inherited(id)}
    lists: list[list[_Step]] = [below, list(inherited.values())]
    shown = [[_line(lens, *each) for each in steps[:MOST_LINES]] for steps in lists]
    claim = _line(lens, id, 0, "cites")
    said = "\n".join(line.text for line in (claim, *shown[0], *shown[1]))
    return ClaimGrounds(
        claim=claim,
        causes=nearest_causes(lens.statuses, id),
        below=shown[0],
        inherited=shown[1],
        more=sum(len(steps[MOST_LINES:]) for steps in lists),
        terms=[lens.term(term) for term in terms_in(lens, said)],
    )


# A link, or an element with how it is reached; and its depth.
_Step = tuple[str, int, Literal["claim_point", "cites"] | None]


def _below(lens: Lens, top: str) -> Iterator[_Step]:
    argument, structure = lens.argument, lens.statuses.structure

    def under(id: str, depth: int) -> list[_Step]:
        record = argument.elements.get(id) or argument.links[id]
        cited = structure.cited_by(argument.elements[id]) if id in argument.elements else ()
        # Context first, since it tells how to read the rest.
        links = sorted(argument.links_below(id), key=lambda link: link.kind != "in_context_of")
        steps: list[_Step] = [(link.id, depth, None) for link in links]
        steps += ((each, depth, "claim_point") for each in record.claim_points)
        return steps + [(each, depth, "cites") for each in cited]

    pending, opened = under(top, 0)[::-1], {top}
    while pending:
        yield (step := pending.pop())
        id, depth, _ = step
        link = argument.links.get(id)
        element = argument.elements[original_of(argument, link.child) if link else id]
        # A claim has a page of its own. A counter-claim has none, and so is opened here.
        is_own_page = element.role == "goal" and not element.cites
        is_counter = link is not None and link.kind == "challenged_by"
        more = under(id, depth + 1) if link else []
        if element.id not in opened and (is_counter or not is_own_page):
            opened.add(element.id)
            more += under(element.id, depth + 1)
        pending += more[::-1]


def _line(
    lens: Lens, id: str, depth: int, how: Literal["claim_point", "cites"] | None
) -> GroundLine:
    link = lens.argument.links.get(id)
    element = lens.argument.elements[original_of(lens.argument, link.child) if link else id]
    has_record = element.evidence or (element.role == "solution" and not element.cites)
    return GroundLine(
        **dict(lens.brief(element.id)),
        depth=depth,
        relation=link.kind if link else how or "cites",
        description=element.shown("description", lens.language),
        link_status=lens.status(id) if link else "supported",
        state=link.state if link and link.kind == "challenged_by" else None,
        reason=link.reason if link else "",
        evidence=entry_of(lens, element.id) if has_record else None,
    )
