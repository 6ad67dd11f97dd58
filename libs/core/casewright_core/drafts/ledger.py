"""What the active groups did to each record. Kept beside the working argument, never saved."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple

from rpds import HashTrieMap

from casewright_core.argument.records import TextField


class Wording(NamedTuple):
    """One group's writing of one text. `language` is empty for the element's own."""

    group: str
    field: TextField
    language: str
    # False when the text was first written, or a translation first added.
    rewrite: bool


class Linking(NamedTuple):
    """How a solution came to support a goal."""

    group: str
    # The goal's statement, abridged, when the link was first staged.
    statement: str
    # Whether another group had by then reworded the goal. Stays true once that group is promoted.
    after_rewording: bool


@dataclass(frozen=True, slots=True, eq=False)
class Ledger:
    # Groups that made, changed or removed a record, in the order they first did.
    touched: HashTrieMap[str, tuple[str, ...]] = field(default_factory=HashTrieMap)
    # The same, with the groups that added or removed the record's links.
    involved: HashTrieMap[str, tuple[str, ...]] = field(default_factory=HashTrieMap)
    # By element, in the order staged. Only a group's latest run of writing is kept.
    wordings: HashTrieMap[str, tuple[Wording, ...]] = field(default_factory=HashTrieMap)
    # By link, for the links that the draft made from a goal to a solution.
    linkings: HashTrieMap[str, Linking] = field(default_factory=HashTrieMap)
    # By solution whose location or version was set: whether a digest came with it every time.
    vouched: HashTrieMap[str, bool] = field(default_factory=HashTrieMap)
    # By fact: the group that wrote it last or, for a set such as "parents G4", all that did.
    writers: HashTrieMap[str, tuple[str, ...]] = field(default_factory=HashTrieMap)
    # By group: the groups it depends on, each with the first reason found.
    dependencies: HashTrieMap[str, dict[str, str]] = field(default_factory=HashTrieMap)
