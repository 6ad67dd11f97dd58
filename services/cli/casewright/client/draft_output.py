"""Groups, changes, findings and file diffs as a person reads them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from casewright.client.terminal import Span, counted, say
from casewright.client.wording import compare
from casewright_core.argument.records import Notation
from casewright_core.checks.finding import Finding
from casewright_core.drafts.groups import STATES_IN_WORDS, Group
from casewright_core.patterns.notation import notation_in_words
from casewright_core.queries.views import AnnexView, Change, OrderView, RecordView

_MARKS = {"added": ("+", "green"), "removed": ("-", "red"), "changed": ("~", "yellow")}
_STATES = {"ready": "green", "needs_attention": "red"}
_SEVERITIES = {"problem": "bold red", "advisory": "yellow"}
_DIFF_STYLES = {"+": "green", "-": "red", "@": "cyan"}
# Of a record that is added or removed whole, what the summary already says or nobody chose.
_IMPLIED = {"name", "role", "kind", "parent", "child", "module", "language", "citation"}


def _named(ids: Iterable[str], titles: Mapping[str, str] | None) -> str:
    return ", ".join((titles or {}).get(id, id) for id in ids)


def show_group(group: Group, note: str = "", titles: Mapping[str, str] | None = None) -> None:
    state = (STATES_IN_WORDS[group.state], _STATES.get(group.state, "yellow"))
    say((group.id, "cyan"), "  ", (group.title, "bold"), "  (", state, ")", indent=2)
    author = f"{group.agent}, a token of {group.author}" if group.agent else group.author
    size = counted(group.operation_count, "operation")
    say((f"{size} by {author} ({group.source})", "dim"), indent=6)
    facts = [("Summary", group.summary), ("Rationale", group.rationale), ("Reason", group.reason)]
    for id, why in group.dependency_reasons.items():
        facts.append((f"Needs {_named([id], titles)}", why.replace(f"group {id}", "that group")))
    for label, fact in facts:
        if fact:
            say((f"{label}: ", "dim"), fact, indent=6)
    if note:
        say((note, "yellow"), indent=6)


def show_changes(changes: Iterable[Change], titles: Mapping[str, str] | None = None) -> None:
    for change in changes:
        mark, style = _MARKS[change.change]
        groups = getattr(change.after or change.before, "groups", [])
        by = f"  [{_named(groups, titles)}]" if groups else ""
        say((f"{mark} {change.summary}", style), (by, "dim"), indent=2)
        before, after = _fields(change.before), _fields(change.after)
        for name in before | after:
            old, new = _spelled(before.get(name, "")), _spelled(after.get(name, ""))
            label = ("" if name == "text" else f"{name.replace('_', ' ')}: ", "dim")
            if change.change == "changed":
                if old != new:
                    say(label, *_marked(old, new), indent=6)
            elif name not in _IMPLIED and (before | after)[name]:
                say(label, old or new, indent=6)


def show_findings(findings: Iterable[Finding], titles: Mapping[str, str] | None = None) -> None:
    for finding in findings:
        by = f"  [{_named(finding.groups, titles)}]" if finding.groups else ""
        say(severity_of(finding), "  ", finding.check, (by, "dim"), indent=2)
        say(finding.message, indent=6)


def severity_of(finding: Finding) -> Span:
    return finding.severity, _SEVERITIES[finding.severity]


def show_diff(diff: str) -> None:
    lines = diff.removesuffix("\n").split("\n")
    content = [line for line in lines[2:] if line[:1] in ("+", "-", " ")]
    # Where every line ends in CR LF that is only the file's habit; otherwise it is a difference.
    habit = "\r" if all(line.endswith("\r") for line in content) else ""
    for line in lines:
        say((line.removesuffix(habit), _DIFF_STYLES.get(line[:1], "")), wrap=False)


def tally(changes: Sequence[Change]) -> str:
    marks = [change.change for change in changes]
    return ", ".join(f"{marks.count(mark):,} {mark}" for mark in _MARKS if mark in marks) or "none"


def _marked(old: str, new: str) -> Iterable[Span]:
    """As `git diff --word-diff` marks them, so the change is plain without colour too."""
    for fate, text in compare(old, new):
        if fate == "kept":
            yield text
        else:
            shown = text.replace("\n", "\\n")
            yield (f"[-{shown}-]", "red") if fate == "removed" else (f"{{+{shown}+}}", "green")


def _fields(view: RecordView | OrderView | None) -> dict[str, Any]:
    """What a record says, with translations and evidence as fields of their own."""
    stated: dict[str, Any] = view.model_dump(exclude={"id", "groups", "change"}) if view else {}
    for translation in stated.pop("translations", ()):
        stated[f"{translation['field']} ({translation['language']})"] = translation["text"]
    for name, value in (stated.pop("evidence", None) or {}).items():
        stated[f"evidence {name}"] = value
    for name, value in stated.pop("offered", {}).items():
        stated[f"the pattern's {name}"] = value
    if traces := stated.pop("traces", None):
        stated["traces"] = [f"{trace['register']} {trace['key']}" for trace in traces]
    if notation := stated.pop("notation", None):
        stated["notation"] = notation_in_words(Notation(**notation))
    if isinstance(view, AnnexView):
        # A column may be called anything, also what is implied of other records.
        return {
            name.capitalize() if name in _IMPLIED else name: v for name, v in view.fields.items()
        }
    return stated


def _spelled(value: bool | list[str] | str | None) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return ", ".join(value) if isinstance(value, list) else value or ""
