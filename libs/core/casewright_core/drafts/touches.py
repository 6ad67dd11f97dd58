"""What a change did to each record, in the words that provenance uses."""

from collections.abc import Iterator, Mapping

from msgspec.structs import asdict

from casewright_core.argument.edit import Delta
from casewright_core.argument.records import Element, Evidence, Link, Record, Row, Term
from casewright_core.drafts.steps import Touch
from casewright_core.patterns.notation import marks_in_words, notation_in_words


def touches(index: int, delta: Delta, moved: Mapping[str, str]) -> Iterator[Touch]:
    for old, new in delta.changes():
        yield _touch(index, old, new)
    for id, parent in moved.items():
        yield Touch(id=id, action="moved", index=index, after=parent)


def _touch(index: int, old: Record | None, new: Record | None) -> Touch:
    if old is None or new is None:
        record = old or new
        assert record is not None
        text = record.text if isinstance(record, Element | Term) else None
        if new:
            return Touch(id=record.id, action="created", index=index, after=text)
        return Touch(id=record.id, action="removed", index=index, before=text)
    for field in ("text", "description", "name"):
        before, after = getattr(old, field, None), getattr(new, field, None)
        if before != after:
            if field == "name":
                return Touch(id=new.id, action="renamed", index=index, before=before, after=after)
            return Touch(id=new.id, action="reworded", index=index, before=before, after=after)
    if isinstance(old, Element) and isinstance(new, Element):
        if old.translations != new.translations:
            before, after = (
                "\n".join(t.text for t in one.translations if t not in other.translations) or None
                for one, other in ((old, new), (new, old))
            )
            return Touch(id=new.id, action="translated", index=index, before=before, after=after)
        if old.role != new.role:
            return Touch(id=new.id, action="changed", index=index, before=old.role, after=new.role)
    was, now = _fields(old), _fields(new)
    differing = [name for name in was | now if was.get(name) != now.get(name)]
    before, after = (
        "\n".join(f"{name}: {side.get(name) or 'none'}" for name in differing)
        for side in (was, now)
    )
    return Touch(
        id=new.id, action="changed", index=index, before=before or None, after=after or None
    )


def _fields(record: Record) -> dict[str, str]:
    """All that can change of a record but its words, by the names that people know."""
    if isinstance(record, Row):
        return record.cells | {"Excluded": record.exclusion}
    if not isinstance(record, Element | Link):
        return {}
    fields = {"Defeated": "yes" if record.defeated else "no"}
    fields["Claim points"] = ", ".join(record.claim_points)
    if isinstance(record, Link):
        said = {"State": record.state, "Reason": record.reason}
        return fields | said | {"Pattern notation": notation_in_words(record.notation)}
    fields |= {
        "Marks": ", ".join(marks_in_words(record)),
        "Traces": ", ".join(f"{trace.register} {trace.key}" for trace in record.traces),
        "Argues over": ", ".join(record.argues_over),
    }
    fields |= {"Undeveloped": "yes" if record.undeveloped else "no", "Module": record.module}
    evidence = asdict(record.evidence or Evidence()).items()
    return fields | {name.replace("_", " ").capitalize(): value for name, value in evidence}
