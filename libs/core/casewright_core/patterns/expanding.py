"""All the elements that a pattern comes to, given its values and rows."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import TypeVar

from casewright_core.argument.reach import cycles_in
from casewright_core.argument.records import LinkKind, Trace
from casewright_core.limits import MAX_INSTANCE_ELEMENTS, MAX_TEXT
from casewright_core.patterns.blueprint import Blueprint, Branch, Piece
from casewright_core.patterns.origins import short_digest
from casewright_core.patterns.parameters import folded, names_in
from casewright_core.patterns.scopes import PLAIN, Rows, Scopes, Unsettled, is_yes, listed, place
from casewright_core.refusal import Refusal

T = TypeVar("T")
_MOST_TOLD = 10


def path_of(part: str, rows: Rows) -> str:
    """What an element of an instance is known by, from one instantiation to the next."""
    return short_digest(part, *(row.row for row in rows))


@dataclass(eq=False)
class Wanted:
    """One element of an instance."""

    piece: Piece
    rows: Rows
    # Its way down from the top, as far as it takes to tell a circle.
    above: "Wanted | None"
    wording: dict[str, str] = field(default_factory=dict)
    # The row that it is the top of the argument for.
    trace: Trace | None = None
    # The registers whose every row it is repeated over.
    over: list[str] = field(default_factory=list)
    # Each leads to another of these, or to the id of a real element.
    children: list[tuple[LinkKind, "Wanted | str"]] = field(default_factory=list)

    @cached_property
    def path(self) -> str:
        return path_of(self.piece.part, self.rows)


def _endless(piece: Piece, rows: Rows) -> str:
    return f"{piece.element.id} repeats itself without end{place(rows)}"


class Expansion:
    def __init__(self, blueprint: Blueprint, scopes: Scopes, tops: Iterable[Rows]) -> None:
        """Refuses, naming what is unsettled."""
        self._blueprint, self._scopes = blueprint, scopes
        self.templates = {
            piece.part: {name: scopes.with_values(text) for name, text in piece.wording.items()}
            for piece in blueprint.pieces.values()
            if not piece.is_junction
        }
        self._names_under = cache(self._names_in_branch)
        # By path, parents first.
        self.wanted: dict[str, Wanted] = {}
        self._pending: deque[Wanted] = deque()
        self._unsettled: dict[str, None] = {}
        top = blueprint.pieces[blueprint.top]
        self.tops = [self._want(top, rows, None, is_for_row=bool(rows)) for rows in tops]
        while self._pending:
            self._grow(self._pending.popleft())
        links = {
            p: [c.path for _, c in w.children if isinstance(c, Wanted)]
            for p, w in self.wanted.items()
        }
        for first, *_ in cycles_in(links):
            self._unsettled[_endless(self.wanted[first].piece, self.wanted[first].rows)] = None
        if told := list(self._unsettled):
            more = f"; and {len(told) - _MOST_TOLD:,} more" if told[_MOST_TOLD:] else ""
            raise Refusal(
                "invalid-request",
                f"The pattern is not settled: {'; '.join(told[:_MOST_TOLD])}{more}.",
                "Give each in `values`, as a text or as a {Column}, or fill in the register.",
                unsettled=told[:100],
            )

    def _want(self, piece: Piece, rows: Rows, above: Wanted | None, *, is_for_row: bool) -> Wanted:
        if (found := self.wanted.get(path_of(piece.part, rows))) is None:
            if len(self.wanted) == MAX_INSTANCE_ELEMENTS:
                cause = f"That would make more than {MAX_INSTANCE_ELEMENTS:,} elements, the limit."
                raise Refusal("too-large", cause, "Split the register, or use a smaller pattern.")
            found = Wanted(piece, rows, above)
            self.wanted[found.path] = found
            self._pending.append(found)
        if is_for_row and not rows[-1].register.startswith(PLAIN):
            found.trace = rows[-1]
        return found

    def _grow(self, wanted: Wanted) -> None:
        for name, template in self.templates[wanted.piece.part].items():
            for parameter in names_in(template):
                self._try(self._scopes.filled, f"{{{parameter}}}", wanted.rows)
            wanted.wording[name] = text = (
                self._try(self._scopes.filled, template, wanted.rows) or ""
            )
            if len(text) > MAX_TEXT or (name == "text" and not template.strip()):
                size = "empty" if len(text) <= MAX_TEXT else f"over {MAX_TEXT:,} characters"
                self._unsettled[
                    f"the {name} of {wanted.piece.element.id} is {size}{place(wanted.rows)}"
                ] = None
        pieces, short = [wanted.piece], list[str]()
        for piece in pieces:
            for branch in self._try(self._chosen, piece, wanted.rows) or ():
                repeats = self._try(self._repeats, branch, wanted)
                if repeats == [] and branch.many and not branch.optional:
                    short.append(branch.by)
                child = self._blueprint.pieces.get(branch.child)
                for row in repeats or ():
                    if branch.is_shared or child is None:
                        wanted.children.append((branch.kind, branch.child))
                    elif not child.is_junction:
                        self._try(self._attach, wanted, branch, child, row)
                    elif row or child in pieces:
                        self._unsettled[f"the choice {child.choice} needs a goal above it"] = None
                    else:
                        pieces.append(child)
        # With no support at all it is left undeveloped. With some, it would look complete.
        if short and any(kind == "supported_by" for kind, _ in wanted.children):
            self._unsettled[f"{short[0]} is empty{place(wanted.rows)}, and not optional"] = None

    def _try(self, work: Callable[..., T], *given: object) -> T | None:
        try:
            return work(*given)
        except Unsettled as fault:
            self._unsettled[str(fault)] = None
            return None

    def _chosen(self, piece: Piece, rows: Rows) -> list[Branch]:
        if not piece.choice:
            return piece.branches
        alternatives = [each for each in piece.branches if each.is_alternative]
        options = ", ".join(map(self._blueprint.option, alternatives))
        said = self._scopes.setting(piece.choice, rows)
        if said is None:
            raise Unsettled(f"the choice {piece.choice} needs one of {options}")
        by_word = {folded(w): b for b in alternatives for w in (b.child, self._blueprint.option(b))}
        words = [folded(said)] if folded(said) in by_word else list(map(folded, listed(said)))
        if (
            not set(words) <= by_word.keys()
            or len({by_word[w] for w in words}) not in piece.allowed()
        ):
            raise Unsettled(
                f"the choice {piece.choice} is {said[:60]!r}{place(rows)}, and takes "
                f"{piece.element.choice[:40] or 'at least 1'} from {options}"
            )
        taken = [by_word[word] for word in words]
        return [each for each in piece.branches if each in taken or not each.is_alternative]

    def _repeats(self, branch: Branch, wanted: Wanted) -> list[Trace | None]:
        """One entry for each time that the branch is there."""
        if branch.many:
            found = self._scopes.repeats(branch.by, wanted.rows)
            if whole := self._scopes.whole_register(branch.by, wanted.rows):
                wanted.over.append(whole)
            return [*found]
        if not branch.optional:
            return [None]
        if (said := self._scopes.setting(branch.by, wanted.rows)) is None:
            raise Unsettled(f"the option {branch.by} needs yes or no")
        return [None] if is_yes(said) else []

    def _attach(self, wanted: Wanted, branch: Branch, child: Piece, row: Trace | None) -> None:
        rows = (*wanted.rows, row) if row else wanted.rows
        is_row = row and not row.register.startswith(PLAIN)
        if row and is_row and self._is_shareable(branch.child, row, wanted.rows):
            # A requirement of two hazards is argued once.
            rows = (row,)
        if any(self._circles(wanted, child, rows)):
            raise Unsettled(_endless(child, rows))
        made = self._want(child, rows, wanted, is_for_row=bool(row))
        wanted.children.append((branch.kind, made))

    def _circles(self, wanted: Wanted | None, child: Piece, rows: Rows) -> Iterator[bool]:
        while wanted:
            yield wanted.piece is child and wanted.rows[-1:] == rows[-1:]
            wanted = wanted.above

    def _is_shareable(self, id: str, row: Trace, outer: Rows) -> bool:
        own = names_in(self.templates[self._blueprint.pieces[id].part]["text"])
        return bool(own) and self._scopes.needs_only(row, self._names_under(id), outer)

    def _names_in_branch(self, id: str) -> list[str]:
        given = (f"{{{parameter.name}}}" for parameter in self._blueprint.parameters(id))
        return [name for each in given for name in names_in(self._scopes.with_values(each))]
