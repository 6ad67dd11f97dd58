"""Statuses as a person reads them, and as a pipeline requires them. Each is always a word."""

from collections.abc import Iterable

from casewright.client.terminal import Span, counted, heading, say
from casewright_core.approval.plans import Plan
from casewright_core.queries.answers import Brief, CaseStatus, RegisterView
from casewright_core.status.values import Status, StatusChange, in_words, is_worse

_CAUSES_SHOWN = 20
_NAMED = 5
_STYLES: dict[Status, str] = {
    "defeated": "bold red",
    "undermined": "red",
    "in_doubt": "yellow",
    "incomplete": "magenta",
    "supported": "green",
}


def word(status: Status) -> Span:
    return in_words(status), _STYLES[status]


def label(id: str, name: str) -> str:
    """Paths and operations use the id, and sentences the name."""
    return f"{id} ({name})" if name and name != id else id


def show_status(title: str, found: CaseStatus) -> None:
    """The top claims, and the worst of what stands in their way."""
    say()
    say((f"{title}: ", "bold"), word(found.status))
    if not found.top_claims:
        say("It has no top claim, so nothing is argued yet.", indent=2)
        return
    for claim in found.top_claims:
        _show_claim(claim)
    _show_rest(found.top_claim_count - len(found.top_claims), "top claim")
    tally = ", ".join(f"{n:,} {in_words(status)}" for status, n in found.counts.items() if n)
    say((f"{counted(sum(found.counts.values()), 'claim')} in all: {tally}.", "dim"), indent=2)
    trusted = [counted(found.assumption_count, "assumption")] if found.assumption_count else []
    if unrecorded := found.unrecorded_solution_count:
        trusted.append(f"{counted(unrecorded, 'solution')} with no evidence record")
    if trusted:
        say((f"The supported ones rest on {' and '.join(trusted)}.", "dim"), indent=2)
    if found.total:
        heading(f"What stands in the way: {found.total:,}")
    for cause in found.items[:_CAUSES_SHOWN]:
        say(word(cause.status), "  ", (" > ".join(cause.path), "cyan"), indent=2)
        say(cause.detail, indent=6)
    _show_rest(found.total - len(found.items[:_CAUSES_SHOWN]), "cause")


def show_registers(registers: Iterable[RegisterView]) -> None:
    for each in registers:
        tally = ", ".join(f"{n:,} {c.replace('_', ' ')}" for c, n in each.counts.items() if n)
        over = "" if each.claims else " No claim argues over all of it, so gaps lower no status."
        say(
            (f"{each.name}: ", "bold"),
            f"{counted(each.row_count, 'row')}; {tally or 'none'}.{over}",
        )


def show_other_view(title: str, other: CaseStatus, judged: CaseStatus) -> None:
    """How the view that is not judged differs from the one that is."""
    say()
    causes = f", with {counted(other.total, 'cause')}" if other.total else ""
    say((f"{title}: ", "bold"), word(other.status), causes)
    if other.top_claim_count != judged.top_claim_count:
        say(f"It has {counted(other.top_claim_count, 'top claim')}.", indent=2)
    shown = _by_claim(judged)
    for claim in other.top_claims:
        if shown.get(claim.id) != claim.status:
            _show_claim(claim)


def differ(one: CaseStatus, other: CaseStatus) -> bool:
    def gist(found: CaseStatus) -> object:
        return _by_claim(found), found.counts, found.total, found.items

    return gist(one) != gist(other)


def falls_short(found: CaseStatus, required: Status | None) -> bool:
    return required is not None and is_worse(found.status, required)


def show_requirement(found: CaseStatus, required: Status) -> None:
    if not falls_short(found, required):
        by = " with the draft, which is not yet approved" if found.view == "working" else ""
        say((f"The required status, {in_words(required)}, is met{by}.", "bold"))
        return
    worse = [claim for claim in found.top_claims if is_worse(claim.status, required)]
    named = ", ".join(f"{claim.id} is {in_words(claim.status)}" for claim in worse[:_NAMED])
    why = named + (", and there are more" if worse[_NAMED:] else "") or "there is no top claim"
    say((f"Failed: the required status is {in_words(required)}, but {why}.", "bold red"))


def show_status_changes(plan: Plan) -> None:
    heading(f"Status changes: {f'{plan.status_change_count:,}' if plan.status_changes else 'none'}")
    for change in plan.status_changes:
        say(*_move(change), indent=2)
        if change.top or change.was_top:
            say(change.text, indent=6)
    _show_rest(plan.status_change_count - len(plan.status_changes), "change")


def show_top_moves(changes: Iterable[StatusChange], present: Status | None) -> None:
    """What a plan does to the case as a whole. `present` is the accepted status, if known."""
    moves = [change for change in changes if change.top or change.was_top]
    for change in moves[:_NAMED]:
        say(*_move(change))
    _show_rest(len(moves[_NAMED:]), "top claim")
    if present and not moves:
        say("No top claim changes its status: the case stays ", word(present), ".")


def _move(change: StatusChange) -> list[Span]:
    name: Span = (label(change.element, change.name), "cyan")
    if change.after is None:
        was: list[Span] = [". It was ", word(change.before)] if change.before else []
        return [name, ", a top claim, is removed", *was]
    if change.before is None:
        return [name, " is a new top claim: ", word(change.after)]
    place = {
        (True, True): ", a top claim",
        (False, True): " becomes a top claim",
        (True, False): " is no longer a top claim",
    }.get((change.was_top, change.top), "")
    if change.before == change.after:
        return [name, f"{place}: still ", word(change.after)]
    return [name, f"{place}: from ", word(change.before), " to ", word(change.after)]


def _by_claim(found: CaseStatus) -> dict[str, Status]:
    return {claim.id: claim.status for claim in found.top_claims}


def _show_claim(claim: Brief) -> None:
    say(word(claim.status), "  ", (label(claim.id, claim.name), "cyan"), indent=2)
    say(claim.text, indent=6)


def _show_rest(count: int, noun: str) -> None:
    if count:
        say(f"and {counted(count, f'more {noun}')}", indent=2)
