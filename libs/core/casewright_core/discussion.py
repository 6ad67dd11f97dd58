"""What a comment is about: its wording at the time, and whether the draft has a hand in it."""

import re
from collections.abc import Iterable
from typing import Literal

from pydantic import BaseModel, Field

from casewright_core.anchor import Anchor, AnchorState
from casewright_core.argument.graph import Argument
from casewright_core.argument.records import LINK_VERBS, Link
from casewright_core.snapshot import Snapshot


class Quote(BaseModel):
    """The wording that was commented on."""

    kind: Literal["element", "link", "group"]
    name: str = Field(description="An element's name, a link's ends, or a group's title.")
    text: str = Field(description="An element's statement, a link's child's, or a group's summary.")
    description: str = Field(description="For a group, its rationale.")

    def state(self, now: "Quote | None") -> AnchorState:
        return Anchor.to(self.model_dump()).state(now and now.model_dump())


def quote_of(argument: Argument, id: str, language: str | None = None) -> Quote | None:
    if element := argument.elements.get(id):
        name, text = element.name, argument.statement(id, language)
        description = element.shown("description", language)
        return Quote(kind="element", name=name, text=text, description=description)
    if link := argument.links.get(id):
        name = f"{argument.label(link.parent)} {LINK_VERBS[link.kind]} {argument.label(link.child)}"
        text = argument.statement(link.child, language)
        return Quote(kind="link", name=name, text=text, description=link.description)
    return None


def is_settled(snapshot: Snapshot, id: str) -> bool:
    """Accepted has it, and the draft leaves alone it, its links, its ends and what it cites."""
    accepted, ledger = snapshot.accepted.argument, snapshot.ledger
    if id not in accepted.elements and id not in accepted.links:
        return False
    if id in ledger.involved:
        return False
    ends = []
    while isinstance(link := accepted.record(id), Link):
        ends += [link.id, link.child]
        id = link.parent
    return not any(each in ledger.touched for each in accepted.with_cited([id, *ends]))


def mentioned(text: str, usernames: Iterable[str]) -> list[str]:
    """Those named as @name. A full stop may follow a name, and an address is no mention."""
    known = {name.casefold(): name for name in usernames}
    written = (each.casefold() for each in re.findall(r"(?<![\w.@+-])@([\w.@+-]+)", text))
    found = (known.get(each) or known.get(each.rstrip(".@+-")) for each in written)
    return list(dict.fromkeys(filter(None, found)))
