"""Bringing a case's digests up to date: what a standing approval covers lands, and the rest waits.

A run keeps nothing for the next. It works out what differs and makes its groups hold exactly that,
so it also mends whatever a run that was cut short has left.
"""

from collections.abc import Iterable

from casewright.client.server import Server
from casewright.client.statuses import label, word
from casewright.client.sync_differences import Differences
from casewright.client.sync_groups import Place, Readings, SyncGroups, places_in
from casewright.client.terminal import counted, say
from casewright_core.approval.evaluation import Result
from casewright_core.approval.plans import Plan
from casewright_core.queries.paging import Page
from casewright_core.refusal import Refusal
from casewright_wire.messages.drafts import GroupDetail
from casewright_wire.messages.grants import ListedGrant

# A plan is stale once anybody changes the draft, and is then made again.
_PLANS = 5
_FOR_A_PERSON = ("human-approval-required", "draft-conflict", "invalid-request")


class Sync:
    def __init__(self, server: Server, case: str, found: Differences) -> None:
        self._server, self._case, self._found = server, case, found
        self._groups = SyncGroups(server, case)
        self._waiting = found.changed | found.unconfirmed
        self._refusals: dict[Place, str] = {}
        # The elements for which the last plan lifted a doubt, which only a person may.
        self._lifted = set[str]()

    def stage(self) -> None:
        if group := self._hold(self._waiting)[0]:
            say(f"Staged {counted(len(self._waiting), 'record')} as group {group}.")

    def promote(self, token_id: str | None) -> None:
        listed = self._server.whole(Page[ListedGrant], f"{self._case}/standing-approvals").items
        given = [grant for grant in listed if grant.token_id == token_id]
        scopes = [set(grant.elements) for grant in given if grant.active]
        # One plan must lie within one standing approval.
        for scope in scopes:
            self._land(scope)
        group, _ = self._hold(self._waiting)
        left = [each.id for each in self._groups.own() if each.state == "ready"]
        if left and not scopes:
            why = f" The last one has ended: {given[-1].reason}." if given else ""
            raise Refusal(
                "human-approval-required",
                f"This token has no standing approval to promote {', '.join(left)} under.{why}",
                "Have a person promote it, or ask an admin of the case for a standing approval.",
            )
        for place in self._waiting:
            say(f"{place.element}  {place.location}: waits, as {self._why(place, scopes)}")
        for id in left:
            count = len(self._waiting) if id == group else 0
            size = f", with {counted(count, 'record')}," if count else ""
            say((f"Group {id}{size} waits for a person.", "yellow"))

    def _why(self, place: Place, scopes: list[set[str]]) -> str:
        if place in self._found.unconfirmed:
            return "the file cannot be read now"
        if not any(place.element in scope for scope in scopes):
            return "no standing approval names it"
        if behind := self._found.behind[place]:
            return f"group {', '.join(sorted(behind))} changes the same record"
        return self._refusals.get(place, "another group has built on an earlier digest")

    def _land(self, scope: set[str]) -> None:
        found, others = self._found, self._other_groups_within(scope)
        able = [
            place
            for place in found.changed
            if place in self._waiting and place.element in scope
            if found.behind[place] <= set(others)
        ]
        # A renewed `valid_until` passes only in one plan with the new digest.
        self._land_readings([place for place in able if place not in found.superseded], others)
        for id in self._other_groups_within(scope):
            self._promoted([id])
        # Apart, because these can still turn out to depend on the group that moves them.
        self._land_readings([place for place in able if place in found.superseded], [])

    def _other_groups_within(self, scope: set[str]) -> list[str]:
        """The token's ready groups that no sync made, and that a grant of this scope may cover."""
        synced = {group.id for group in self._groups.held()}
        ready = (g.id for g in self._groups.own() if g.state == "ready" and g.id not in synced)
        return [
            group.id
            for group in map(self._groups.describe, ready)
            if all(
                each["type"] == "SetEvidence" and each["element"] in scope for each in group.items
            )
        ]

    def _land_readings(self, places: list[Place], along: list[str]) -> None:
        if not places:
            return
        landing = {place: self._waiting[place] for place in places}
        rest = _without(self._waiting, landing)
        if rest or any(group.dependents for group in self._groups.held()):
            stuck = {place.element for place in self._hold(rest)[1]}
            landing = {place: each for place, each in landing.items() if place.element not in stuck}
            group = self._groups.begin(landing) if landing else None
        else:
            group, _ = self._hold(landing)
        if group is None:
            return
        refusal = self._promoted([group, *along])
        if refusal and along:
            refusal = self._promoted([group])
        if refusal:
            self._refusals |= dict.fromkeys(landing, f"its promotion was refused: {refusal}")
            # So that one which needs a person holds back no other, least of all a failure.
            if len(others := [p for p in landing if p.element not in self._lifted]) < len(landing):
                self._land_readings(others, [])
        else:
            self._waiting = _without(self._waiting, landing)

    def _promoted(self, groups: list[str]) -> str | None:
        """Nothing if they were. Otherwise, why not."""
        server, plans = self._server, f"{self._case}/plans"
        try:
            for _ in range(_PLANS):
                plan = server.call(Plan, "POST", plans, json={"groups": groups})
                self._lifted = {doubt.subject for doubt in plan.lifted_doubts}
                # The server decides what a standing approval covers, whatever is granted here.
                approval = {"schema_version": 1, "plan_digest": plan.plan_digest}
                body = approval | {"granted_approvals": plan.required_approvals}
                result = server.call(Result, "POST", f"{plans}/{plan.id}/apply", json=body)
                if result.passed:
                    version, suspect = result.accepted_version, counted(plan.suspect_count, "claim")
                    say(f"Accepted as version {version}. It makes {suspect} suspect.")
                    for moved in plan.status_changes:
                        if moved.top and moved.after:
                            say(
                                f"{label(moved.element, moved.name)} is now ",
                                word(moved.after),
                                ".",
                            )
                    return None
        except Refusal as refusal:
            if refusal.code not in _FOR_A_PERSON:
                raise
            return refusal.detail
        return " ".join(diagnostic.detail for diagnostic in result.diagnostics)

    def _hold(self, readings: Readings) -> tuple[str | None, Readings]:
        """Makes the sync's groups one ready group with these readings, or none.

        Gives its id, and what else had to stay because another group has built on it.
        """
        groups, held = self._groups, self._groups.held()
        if len(held) == 1 and self._holds_already(held[0], readings):
            if held[0].state != "ready":
                groups.extend(held[0].id, {})
            return held[0].id, _without(dict(places_in(held[0])), readings)
        self._found.unseen -= readings.keys()
        own, stuck = {group.id for group in held}, dict[str, Readings]()
        # The newest first, since it may depend on the older. The oldest is kept, with its comments.
        for group in reversed(held):
            needed = any(id in stuck or id not in own for id in group.dependents)
            if needed and (left := groups.trim(group)):
                stuck[group.id] = left
            elif group is held[0] and readings and not stuck:
                (groups.extend if needed else groups.replace)(group.id, readings)
                return group.id, {}
            else:
                groups.withdraw(group.id)
        if not stuck:
            return groups.begin(readings) if readings else None, {}
        stayed = {place: each for left in reversed(stuck.values()) for place, each in left.items()}
        newest, *older = stuck
        groups.extend(newest, self._corrections(stayed) | readings)
        for id in older:
            groups.extend(id, {})
        return newest, stayed

    def _holds_already(self, group: GroupDetail, readings: Readings) -> bool:
        staged = dict(places_in(group))
        if self._found.unseen & readings.keys() or not readings.items() <= staged.items():
            return False
        if more := _without(staged, readings):
            settled = not (self._corrections(more) or more.keys() & self._waiting.keys())
            return bool(group.dependents) and settled
        return bool(readings)

    def _corrections(self, staged: Readings) -> Readings:
        """For what cannot be taken back and is out of date, the digests that are right."""
        return {
            place: digest
            for place, digest in self._found.read.items()
            if staged.get(place, staged.get(Place(place.element, ""), digest)) != digest
        }


def _without(readings: Readings, places: Iterable[Place]) -> Readings:
    gone = set(places)
    return {place: digest for place, digest in readings.items() if place not in gone}
