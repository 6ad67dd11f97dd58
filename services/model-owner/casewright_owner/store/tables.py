"""The schema. Times are RFC 3339 text, which sorts as time does."""

from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    false,
)

metadata = MetaData()
# SQLite numbers rows by itself only in a column that is spelt INTEGER.
_SERIAL = BigInteger().with_variant(Integer, "sqlite")


def _required(kind: Any, *names: str) -> list[Column[Any]]:
    return [Column(name, kind, nullable=False) for name in names]


def _optional(kind: Any, *names: str) -> list[Column[Any]]:
    return [Column(name, kind) for name in names]


def _case(*, key: bool = False) -> Column[str]:
    return Column("case_id", Text, ForeignKey("cases.id"), primary_key=key, nullable=False)


users = Table(
    "users",
    metadata,
    Column("username", Text, primary_key=True),
    # A local account has a password; one from single sign-on has an issuer and a subject.
    *_optional(Text, "password_hash", "issuer", "subject", "display_name"),
    *_required(Boolean, "site_admin", "disabled"),
    *_required(Text, "created_at"),
    # Access tokens that the issuer made before `shut_out_at` stay dead.
    *_optional(Text, "signed_in_at", "shut_out_at"),
    Index("users_by_identity", "issuer", "subject", unique=True),
)

# The issuer's groups of each user, as of their latest sign-in.
user_groups = Table(
    "user_groups",
    metadata,
    Column("username", Text, ForeignKey("users.username"), primary_key=True),
    Column("name", Text, primary_key=True, index=True),
)

# Allowances of wrong passwords. One that is whole again has no row.
guesses = Table(
    "guesses",
    metadata,
    Column("key_digest", Text, primary_key=True),
    Column("username_digest", Text, nullable=False, index=True),
    Column("whole_at", Text, nullable=False, index=True),
)

# Sessions and tokens. Only the digest of a secret is kept.
credentials = Table(
    "credentials",
    metadata,
    # The issuer's successive access tokens for one agent share an id.
    Column("id", Text, nullable=False, index=True),
    Column("secret_digest", Text, primary_key=True),
    Column("username", Text, ForeignKey("users.username"), nullable=False, index=True),
    *_required(Text, "kind", "access", "created_at"),
    *_optional(Text, "name", "expires_at"),
    *_required(JSON, "cases"),
)

cases = Table(
    "cases",
    metadata,
    Column("id", Text, primary_key=True),
    *_required(Text, "name", "file_name", "dialect", "created_at"),
    # `stamp` rises with every write to a case, also one that leaves the revision alone.
    *_required(BigInteger, "revision", "stamp"),
    *_required(Integer, "accepted_version"),
    *_required(Text, "accepted_digest", "accepted_key", "working_key"),
    *_required(JSON, "counters", "warnings"),
    *_required(Boolean, "mcp_consent", "ai_review_consent", "independent_approver", "archived"),
    # Drawn anew whenever the case's rows of `suspicions` change.
    Column("suspicion_key", Text, nullable=False, server_default=""),
    # Set by a migration to a release that reads files differently, until the draft has followed.
    Column("needs_rereading", Boolean, nullable=False, server_default=false()),
)

# Each case's status as it was last worked out, so that listing cases opens none. Only a cache.
case_statuses = Table(
    "case_statuses",
    metadata,
    _case(key=True),
    *_required(Text, "key", "status", "since"),
    *_optional(Text, "until"),
)

members = Table(
    "members",
    metadata,
    _case(key=True),
    Column("username", Text, ForeignKey("users.username"), primary_key=True, index=True),
    *_required(Text, "role"),
    # The issuer's group that the role comes from, unless it was given by name.
    *_optional(Text, "via_group"),
)

group_roles = Table(
    "group_roles",
    metadata,
    _case(key=True),
    Column("name", Text, primary_key=True, index=True),
    *_required(Text, "role"),
)

# `packed` is a file as one Zstandard frame, here and below.
versions = Table(
    "versions",
    metadata,
    _case(key=True),
    Column("version", Integer, primary_key=True),
    # The version whose content it continues: the one before it, or the one it reverted to.
    *_optional(Integer, "based_on"),
    *_required(JSON, "authors", "id_map"),
    *_required(LargeBinary, "packed"),
    # The audit entry that made it, and its changes as packed JSON. The first version has neither.
    *_optional(Integer, "sequence"),
    *_optional(LargeBinary, "changes"),
)

# The uploads that a converted case was made from.
originals = Table(
    "originals",
    metadata,
    _case(key=True),
    Column("position", Integer, primary_key=True),
    *_required(Text, "name"),
    *_required(LargeBinary, "packed"),
)

groups = Table(
    "groups",
    metadata,
    Column("position", _SERIAL, primary_key=True),
    Column("id", Text, nullable=False, unique=True),
    _case(),
    *_required(Text, "state"),
    # The token that the group belongs to. A person's own groups have none.
    *_optional(Text, "token_id"),
    *_required(JSON, "record"),
    Index("groups_by_state", "case_id", "state"),
)

batches = Table(
    "batches",
    metadata,
    Column("position", _SERIAL, primary_key=True),
    Column("group_id", Text, ForeignKey("groups.id"), nullable=False, index=True),
    *_required(Text, "batch"),
    *_required(JSON, "elements"),
    sqlite_autoincrement=True,
)

# Provenance. A row belongs to a batch of the draft until it belongs to a version.
touches = Table(
    "touches",
    metadata,
    Column("position", _SERIAL, primary_key=True),
    _case(),
    *_required(Text, "subject"),
    Column("batch", BigInteger, ForeignKey("batches.position", ondelete="CASCADE"), index=True),
    *_required(Integer, "step"),
    *_optional(Integer, "version"),
    # The group's title as it was approved.
    *_optional(Text, "group_id", "title"),
    *_required(JSON, "contribution"),
    Index("touches_by_subject", "case_id", "subject"),
)

events = Table(
    "events",
    metadata,
    _case(key=True),
    Column("revision", BigInteger, primary_key=True),
    *_required(Text, "kind"),
    *_required(JSON, "event"),
)

answers = Table(
    "answers",
    metadata,
    _case(key=True),
    Column("credential_id", Text, primary_key=True),
    Column("key_digest", Text, primary_key=True),
    *_required(Text, "request_digest", "answer"),
)

plans = Table(
    "plans",
    metadata,
    Column("id", Text, primary_key=True),
    _case(),
    *_required(Text, "expires_at", "pending"),
    *_optional(Text, "plan", "receipt"),
    # The proposed file, until the plan can no longer be applied.
    *_optional(LargeBinary, "packed"),
    Index("plans_by_case", "case_id"),
)

grants = Table(
    "grants",
    metadata,
    Column("position", _SERIAL, primary_key=True),
    Column("id", Text, nullable=False, unique=True),
    _case(),
    *_required(Text, "token_id"),
    *_required(JSON, "record"),
    Index("grants_by_token", "case_id", "token_id"),
)

# The changes below each claim that nobody has cleared.
suspicions = Table(
    "suspicions",
    metadata,
    _case(key=True),
    Column("claim", Text, primary_key=True),
    *_required(Text, "raised"),
)

# The challenges and expiries that each claim was cleared of.
clearances = Table(
    "clearances",
    metadata,
    _case(key=True),
    Column("claim", Text, primary_key=True),
    Column("cause", Text, primary_key=True),
    Index("clearances_by_cause", "case_id", "cause"),
)

# What each audit entry did to the two tables above, as packed JSON. Their past follows from it.
impact_log = Table(
    "impact_log",
    metadata,
    _case(key=True),
    Column("sequence", Integer, primary_key=True),
    *_required(LargeBinary, "packed"),
)

audit = Table(
    "audit",
    metadata,
    _case(key=True),
    Column("sequence", Integer, primary_key=True),
    *_required(Text, "hash"),
    *_required(JSON, "entry"),
)

waivers = Table(
    "waivers",
    metadata,
    Column("position", _SERIAL, primary_key=True),
    Column("id", Text, nullable=False, unique=True),
    _case(),
    *_required(Text, "finding_id", "state"),
    *_optional(Text, "ended_at"),
    *_required(JSON, "record"),
    Index("waivers_by_state", "case_id", "state"),
)

# The records whose change makes an active waiver lapse.
watches = Table(
    "watches",
    metadata,
    _case(key=True),
    Column("subject", Text, primary_key=True),
    Column("waiver_id", Text, ForeignKey("waivers.id"), primary_key=True, index=True),
    # A waiver of an accepted finding is not for a draft to end.
    *_required(Boolean, "of_accepted"),
)

previews = Table(
    "previews",
    metadata,
    _case(key=True),
    Column("digest", Text, primary_key=True),
    *_required(Text, "expires_at", "record"),
    Index("previews_by_expiry", "expires_at"),
)

reviews = Table(
    "reviews",
    metadata,
    Column("position", _SERIAL, primary_key=True),
    Column("id", Text, nullable=False, unique=True),
    _case(),
    *_required(Text, "state", "lease_until"),
    *_required(JSON, "record", "fingerprints"),
    Index("reviews_by_state", "case_id", "state"),
)

# What came of each request of a review.
outcomes = Table(
    "outcomes",
    metadata,
    Column("review_id", Text, ForeignKey("reviews.id"), primary_key=True),
    Column("position", Integer, primary_key=True),
    *_required(Text, "outcome"),
)

suggestions = Table(
    "suggestions",
    metadata,
    _case(key=True),
    Column("identity", Text, primary_key=True),
    Column("group_id", Text, ForeignKey("groups.id"), nullable=False),
)

threads = Table(
    "threads",
    metadata,
    Column("position", _SERIAL, primary_key=True),
    Column("id", Text, nullable=False, unique=True),
    _case(),
    *_required(Text, "subject_id", "audience", "state"),
    *_required(JSON, "record"),
    Index("threads_by_subject", "case_id", "subject_id"),
)

replies = Table(
    "replies",
    metadata,
    Column("position", _SERIAL, primary_key=True),
    Column("thread_id", Text, ForeignKey("threads.id"), nullable=False, index=True),
    *_required(Text, "credential_id", "audience"),
    *_required(JSON, "record"),
)

baselines = Table(
    "baselines",
    metadata,
    Column("position", _SERIAL, primary_key=True),
    _case(),
    *_required(JSON, "record"),
    # The audit entry that named it.
    *_optional(Integer, "sequence"),
    Index("baselines_by_case", "case_id"),
)
