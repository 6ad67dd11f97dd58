"""The suspect claims of an accepted argument, and those that a new version would add.

A change is an event, so the claims above it are remembered until each is cleared. A challenge or
an expiry is a condition, so it is found afresh, and what is remembered is who cleared it.
"""

from collections.abc import Collection, Mapping
from datetime import datetime
from weakref import WeakKeyDictionary

from pydantic import BaseModel

from casewright_core.argument.edit import Delta
from casewright_core.argument.graph import Argument
from casewright_core.argument.reach import reach
from casewright_core.argument.records import Record
from casewright_core.digests import digest_json
from casewright_core.drafts.ledger import Ledger
from casewright_core.impact import causes
from casewright_core.impact.changes import Changes
from casewright_core.impact.spreading import Trail, spread
from casewright_core.impact.suspects import MAX_REASONS, Raised, Suspect

_CANDIDATES: WeakKeyDictionary[Argument, list[str]] = WeakKeyDictionary()


class Consequences(BaseModel):
    """What accepting a version does to the record of suspect claims."""

    raised: dict[str, Raised] = {}
    # The keys of standing causes that end. Should one come back, it is no longer cleared.
    ended: list[str] = []
    # Claims whose clearances were given for other words.
    reworded: list[str] = []


class Assessed:
    """One suspect claim. It is spelled out only when asked, since most are only counted."""

    def __init__(self, argument: Argument, id: str, raised: Raised, trails: list[Trail]) -> None:
        self._argument, self._raised, self._trails = argument, raised, trails
        self.id = id
        self.keys = sorted(trail.cause.key for trail in trails)

    def suspect(self) -> Suspect:
        argument, id = self._argument, self.id
        standing = [trail.reason(argument) for trail in self._trails[: MAX_REASONS + 1]]
        listed, text = self._raised.then(Raised(reasons=standing)), argument.statement(id)
        return Suspect(
            element=id,
            name=argument.elements[id].name,
            text=text,
            **dict(listed),
            digest=digest_json([id, text, self._raised.model_dump(), self.keys]),
        )


def assess(
    accepted: Argument,
    now: datetime,
    raised: Mapping[str, Raised],
    cleared: Mapping[str, Collection[str]],
) -> list[Assessed]:
    """In the order of the file. `cleared` holds the keys of the causes cleared for each claim."""
    trails = _standing(accepted, now)
    for id, keys in cleared.items():
        trails[id] = [trail for trail in trails.get(id, ()) if trail.cause.key not in keys]
    return _assessed(accepted, raised, trails)


def consequences(
    delta: Delta,
    version: int,
    now: datetime,
    earlier: Mapping[str, Raised],
    ledger: Ledger | None = None,
) -> tuple[Consequences, list[Assessed]]:
    """Also the claims that the version gives a new reason to doubt.

    `ledger` is that of the operations which make the version. A whole new file has none.
    """
    before, after = delta.before, delta.after
    changes = Changes(delta, ledger or Ledger())
    found = changes.reached(MAX_REASONS + 1)
    for id, trails in spread(after, causes.brought_under(delta, earlier), MAX_REASONS + 1).items():
        found.setdefault(id, []).extend(trails)
    raised = {}
    for id, trails in found.items():
        known = {(r.subject, r.cause, r.version) for r in earlier.get(id, Raised()).reasons}
        reasons = [
            trail.reason(after, version)
            for trail in trails
            if (trail.cause.subject, trail.cause.kind, trail.cause.version) not in known
        ]
        if reasons:
            raised[id] = Raised().then(Raised(reasons=reasons))
    old, new = _standing(before, now), _standing(after, now)
    old_keys = {id: {trail.cause.key for trail in trails} for id, trails in old.items()}
    begun = {
        id: [trail for trail in trails if trail.cause.key not in old_keys.get(id, ())]
        for id, trails in new.items()
    }
    kept = {trail.cause.key for trails in new.values() for trail in trails}
    reworded = (cause.subject for cause in changes.upward if cause.kind == "reworded")
    result = Consequences(
        raised=raised,
        ended=sorted(set().union(*old_keys.values()) - kept),
        reworded=reach(reworded, after.citations_of),
    )
    return result, _assessed(after, raised, begun)


def _standing(argument: Argument, now: datetime) -> dict[str, list[Trail]]:
    if argument not in _CANDIDATES:
        records: list[Record] = [*argument.links.values(), *argument.elements.values()]
        _CANDIDATES[argument] = sorted(record.id for record in records if causes.may_stand(record))
    found = (causes.standing(argument, id, now) for id in _CANDIDATES[argument])
    return spread(argument, filter(None, found))


def _assessed(
    argument: Argument, raised: Mapping[str, Raised], trails: Mapping[str, list[Trail]]
) -> list[Assessed]:
    ids = {*raised, *(id for id in trails if trails[id])}
    elements = (argument.elements.get(id) for id in argument.filed if id in ids) if ids else ()
    return [
        Assessed(argument, each.id, raised.get(each.id) or Raised(), trails.get(each.id, []))
        for each in elements
        if each and each.role == "goal"
    ]
