"""One operation being applied. Everything it reads, writes or chooses passes through here.

The first time, that is recorded. On replay, each reading is compared with the record.
"""

from __future__ import annotations

import json
from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

import msgspec

from casewright_core.argument import labels
from casewright_core.argument.edit import Edit
from casewright_core.argument.graph import Argument
from casewright_core.argument.records import Element, Link, Module, Record, Term
from casewright_core.argument.search import named_so
from casewright_core.digests import abridged
from casewright_core.evidence.inquiries import Replies
from casewright_core.evidence.results import FIRST_FIELDS

if TYPE_CHECKING:
    # A step holds an operation, and operations import this module.
    from casewright_core.drafts.steps import Facts, Replay, Step

R = TypeVar("R", Element, Link, Module, Term)


class Invalid(Exception):
    """The operation cannot be applied to this argument. The author's fault."""


class Diverged(Exception):
    """The argument is no longer what the operation was authored against. Nobody's fault."""

    def __init__(self, key: str, expected: str | None, actual: str | None) -> None:
        super().__init__(key)
        self.key, self.expected, self.actual = key, expected, actual


class Attempt:
    def __init__(
        self,
        argument: Argument,
        step: Step,
        counters: labels.Counters,
        replay: Replay,
        replies: Replies | None = None,
    ) -> None:
        self.replies = replies
        self._step = step
        self._counters = counters
        self._replay = replay
        self.edit = Edit(argument)
        self.replaying = step.facts is not None
        self.pins = dict(step.pins)
        self.facts: Facts = {}
        self.context: Facts = {}
        self.tolerated = dict(step.tolerated)
        # Keys whose writers this depends on, although their value is not compared.
        self.consulted: list[str] = []
        self.overwritten: list[str] = []
        # Two things that the changed records do not tell: each moved element's new parent, and
        # for each solution whose location or version was set, whether a digest came with it.
        self.moved: dict[str, str] = {}
        self.vouched: dict[str, bool] = {}
        # For an operation that makes several things and gives them a $ref each.
        self.refs: dict[str, str] = {}

    @property
    def argument(self) -> Argument:
        return self.edit.argument

    def relied_on(self) -> tuple[str, ...]:
        return *self.facts, *self.context, *self.consulted

    def rely(self, key: str, value: str | None) -> None:
        """Records a value that decides the effect. If it differs on replay, the step is refused."""
        if key not in self.facts:
            self.facts[key] = value = value and abridged(value)
            recorded = (self._step.facts or {}).get(key)
            if self.replaying and value != recorded and self._replay != "reread":
                raise Diverged(key, recorded, value)

    def rely_if_recorded(self, key: str, value: str | None) -> None:
        """For a fact that the release which stored this step may not have recorded."""
        if self.replaying and key not in (self._step.facts or {}):
            self.consulted.append(key)
        else:
            self.rely(key, value)

    def overwrite(self, key: str, old: str | None) -> None:
        self.rely(key, old)
        self.overwritten.append(key)

    def notice(self, key: str, value: str | None) -> None:
        """Records a value that the author saw, such as the wording of a new link's parent.

        It binds as well, unless a later group of the same draft changed it and was promoted first.
        """
        if key in self.context:
            return
        value = value and abridged(value)
        self.context[key] = seen = self._step.context.get(key) if self.replaying else value
        if value != seen and value not in self.tolerated.get(key, ()):
            if self._replay == "exact":
                raise Diverged(key, seen, value)
            self.tolerated[key] = [*self.tolerated.get(key, ()), value]

    def find(self, id: str) -> Record | None:
        record = self.argument.record(id)
        self.rely(f"existence {id}", "present" if record else "absent")
        self.consulted.append(f"placement {id}")
        return record

    def get(self, kind: type[R], id: str) -> R:
        record, wanted = self.find(id), kind.__name__.lower()
        if record is None:
            hint = "" if self.replaying or kind is not Element else named_so(self.argument, id)
            raise Invalid(f"there is no {wanted} with the id {id[:80]!r}{hint}")
        if not isinstance(record, kind):
            raise Invalid(f"{id} is no {wanted}: it is of the kind {type(record).__name__.lower()}")
        return record

    def rely_on_whole(self, record: Record) -> None:
        """Relies on every field, as a removal does: none may have changed unseen."""
        fields = msgspec.to_builtins(msgspec.structs.asdict(record))
        # So that a record with no newer field reads as it does in the steps of release 0.1.0.
        if (evidence := fields.get("evidence")) and not any(evidence[FIRST_FIELDS:]):
            fields["evidence"] = evidence[:FIRST_FIELDS]
        stated = {name: value for name, value in fields.items() if value}
        self.rely(f"content {record.id}", json.dumps(stated, ensure_ascii=False))
        self.consulted.append(f"placement {record.id}")

    def settle(self, id: str) -> None:
        """Makes every later step that uses the record depend on this one, which read all of it."""
        self.consulted.append(f"placement {id}")
        self.overwritten.append(f"placement {id}")

    def notice_statement(self, id: str) -> None:
        """Notices each field that the element's statement is taken from."""
        element = self.argument.elements.get(id)
        while element and f"text {element.id}" not in self.context:
            self.notice(f"text {element.id}", element.text)
            if not element.text:
                self.notice(f"name {element.id}", element.name)
                element = self.argument.elements.get(element.cites or "")

    def pin(self, purpose: str, choose: Callable[[], str]) -> str:
        """Makes a choice the first time, and gives the same answer on every replay."""
        if purpose not in self.pins:
            self.pins[purpose] = choose()
        return self.pins[purpose]

    def new_id(self, prefix: str, name: str | None = None, purpose: str = "id") -> str:
        id = self.pin(purpose, lambda: labels.issue(self._counters, prefix, name))
        if self.find(id):
            raise Invalid(f"the id {id} is already taken")
        return id

    def issue(self, prefix: str) -> str:
        """A new id, for a choice that is pinned as a whole."""
        return labels.issue(self._counters, prefix)

    def reserve(self, name: str | None) -> None:
        """Keeps later elements from being given a label that somebody chose as a name."""
        self._counters.update(labels.count_labels([name or ""], self._counters))
