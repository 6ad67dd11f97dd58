"""Previews, runs, what came of their requests, and the suggestions that were ever staged."""

from typing import Any

from pydantic import BaseModel
from sqlalchemy import (
    JSON,
    Column,
    Connection,
    ForeignKey,
    Index,
    Integer,
    Table,
    Text,
    func,
    select,
)

from casewright_core.review.records import Outcome, Scope
from casewright_core.review.validation import merge_outcomes
from casewright_owner.kernel.tables import SERIAL, case_column, metadata, required
from casewright_owner.kernel.timers import prune
from casewright_wire.messages.reviews import Preview, Review

previews = Table(
    "previews",
    metadata,
    case_column(key=True),
    Column("digest", Text, primary_key=True),
    *required(Text, "expires_at", "record"),
    Index("previews_by_expiry", "expires_at"),
)

reviews = Table(
    "reviews",
    metadata,
    Column("position", SERIAL, primary_key=True),
    Column("id", Text, nullable=False, unique=True),
    case_column(),
    *required(Text, "state", "lease_until"),
    *required(JSON, "record", "fingerprints"),
    Index("reviews_by_state", "case_id", "state"),
)

# What came of each request of a review.
outcomes = Table(
    "outcomes",
    metadata,
    Column("review_id", Text, ForeignKey("reviews.id"), primary_key=True),
    Column("position", Integer, primary_key=True),
    *required(Text, "outcome"),
)

suggestions = Table(
    "suggestions",
    metadata,
    case_column(key=True),
    Column("identity", Text, primary_key=True),
    Column("group_id", Text, ForeignKey("groups.id"), nullable=False),
)

prune("previews", previews.c.expires_at)


class StoredPreview(BaseModel):
    preview: Preview
    scope: Scope
    content_digest: str
    # The run that it started. Previewing again replaces the record, and so allows another.
    review_id: str | None = None


def keep_preview(db: Connection, case_id: str, stored: StoredPreview, until: str) -> None:
    place = {"case_id": case_id, "digest": stored.preview.preview_digest}
    db.execute(previews.delete().filter_by(**place))
    db.execute(previews.insert(), place | {"expires_at": until, "record": stored.model_dump_json()})


def spend_preview(db: Connection, case_id: str, stored: StoredPreview, review_id: str) -> None:
    spent = stored.model_copy(update={"review_id": review_id})
    query = previews.update().filter_by(case_id=case_id, digest=stored.preview.preview_digest)
    db.execute(query, {"record": spent.model_dump_json()})


def preview(db: Connection, case_id: str, digest: str, now: str) -> StoredPreview | None:
    query = select(previews.c.record).filter_by(case_id=case_id, digest=digest)
    record = db.scalar(query.where(previews.c.expires_at > now))
    return StoredPreview.model_validate_json(record) if record else None


def add(
    db: Connection, case_id: str, review: Review, fingerprints: dict[str, str], lease_until: str
) -> None:
    row = {"id": review.id, "case_id": case_id, "lease_until": lease_until}
    db.execute(reviews.insert(), row | _columns(review) | {"fingerprints": fingerprints})


def save(db: Connection, review: Review) -> None:
    db.execute(reviews.update().filter_by(id=review.id), _columns(review))


def _columns(review: Review) -> dict[str, Any]:
    return {"state": review.state, "record": review.model_dump(mode="json")}


def listed(db: Connection, case_id: str, **equal: str) -> list[Review]:
    query = select(reviews.c.record).filter_by(case_id=case_id, **equal)
    return [Review(**record) for record in db.scalars(query.order_by(reviews.c.position.desc()))]


def fingerprints(db: Connection, id: str) -> dict[str, str]:
    """By element: what its review showed."""
    found: dict[str, str] = db.execute(select(reviews.c.fingerprints).filter_by(id=id)).scalar_one()
    return found


def renew(db: Connection, id: str, until: str) -> None:
    db.execute(reviews.update().filter_by(id=id), {"lease_until": until})


def overdue(db: Connection, case_id: str, now: str) -> list[str]:
    query = select(reviews.c.id).filter_by(case_id=case_id, state="running")
    return list(db.scalars(query.where(reviews.c.lease_until <= now)))


def keep_outcome(db: Connection, id: str, position: int, outcome: Outcome) -> int:
    """Returns how many the run now has."""
    place = {"review_id": id, "position": position}
    db.execute(outcomes.delete().filter_by(**place))
    db.execute(outcomes.insert(), place | {"outcome": outcome.model_dump_json()})
    return db.execute(select(func.count()).where(outcomes.c.review_id == id)).scalar_one()


def settle(db: Connection, id: str, whole: Outcome) -> None:
    """Replaces a run's outcomes with what became of them all."""
    db.execute(outcomes.delete().filter_by(review_id=id))
    keep_outcome(db, id, 0, whole)


def outcome(db: Connection, id: str) -> Outcome:
    query = select(outcomes.c.outcome).filter_by(review_id=id).order_by(outcomes.c.position)
    return merge_outcomes(map(Outcome.model_validate_json, db.scalars(query)))


def suggested(db: Connection, case_id: str, identity: str) -> str | None:
    """The group that a suggestion became, if it was made before."""
    query = select(suggestions.c.group_id).filter_by(case_id=case_id, identity=identity)
    id: str | None = db.scalar(query)
    return id


def add_suggestion(db: Connection, case_id: str, identity: str, group_id: str) -> None:
    row = {"case_id": case_id, "identity": identity, "group_id": group_id}
    db.execute(suggestions.insert(), row)
