"""The kernel's tables, and what features declare theirs with.

Times are RFC 3339 text, which sorts as time does.
"""

from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    false,
)

metadata = MetaData()
# SQLite numbers rows by itself only in a column that is spelt INTEGER.
SERIAL = BigInteger().with_variant(Integer, "sqlite")


def required(kind: Any, *names: str) -> list[Column[Any]]:
    return [Column(name, kind, nullable=False) for name in names]


def optional(kind: Any, *names: str) -> list[Column[Any]]:
    return [Column(name, kind) for name in names]


def case_column(*, key: bool = False) -> Column[str]:
    return Column("case_id", Text, ForeignKey("cases.id"), primary_key=key, nullable=False)


users = Table(
    "users",
    metadata,
    Column("username", Text, primary_key=True),
    # A local account has a password; one from single sign-on has an issuer and a subject.
    *optional(Text, "password_hash", "issuer", "subject", "display_name"),
    *required(Boolean, "site_admin", "disabled"),
    *required(Text, "created_at"),
    # Access tokens that the issuer made before `shut_out_at` stay dead.
    *optional(Text, "signed_in_at", "shut_out_at"),
    # When the issuer's word for them runs out, and the last such time that they were told of.
    *optional(Text, "lapses_at", "reminded_of"),
    Index("users_by_identity", "issuer", "subject", unique=True),
)

# The issuer's groups of each user, as of their latest sign-in.
user_groups = Table(
    "user_groups",
    metadata,
    Column("username", Text, ForeignKey("users.username"), primary_key=True),
    Column("name", Text, primary_key=True, index=True),
)

# Sessions and tokens. Only the digest of a secret is kept.
credentials = Table(
    "credentials",
    metadata,
    # The issuer's successive access tokens for one agent share an id.
    Column("id", Text, nullable=False, index=True),
    Column("secret_digest", Text, primary_key=True),
    Column("username", Text, ForeignKey("users.username"), nullable=False, index=True),
    *required(Text, "kind", "access", "created_at"),
    *optional(Text, "name", "expires_at", "used_at"),
    *required(JSON, "cases"),
    # The cases whose admins have stopped it.
    Column("stopped_in", JSON(none_as_null=True)),
    # Its user's, copied so that admitting a call takes one query.
    *optional(Text, "lapses_at"),
    # By a restore, since it may have been revoked after the backup.
    Column("suspended", Boolean, nullable=False, server_default=false()),
)

cases = Table(
    "cases",
    metadata,
    Column("id", Text, primary_key=True),
    *required(Text, "name", "file_name", "dialect", "created_at"),
    # `stamp` rises with every write to a case, also one that leaves the revision alone.
    *required(BigInteger, "revision", "stamp"),
    *required(Integer, "accepted_version"),
    *required(Text, "accepted_digest", "accepted_key", "working_key"),
    *required(JSON, "counters", "warnings"),
    *required(Boolean, "mcp_consent", "ai_review_consent", "independent_approver", "archived"),
    # The number of its latest row in `event_log`.
    Column("last_event", BigInteger, nullable=False, server_default="0"),
    # Drawn anew whenever the case's rows of `suspicions` change.
    Column("suspicion_key", Text, nullable=False, server_default=""),
    # Set by a migration to a release that reads files differently, until the draft has followed.
    Column("needs_rereading", Boolean, nullable=False, server_default=false()),
)

members = Table(
    "members",
    metadata,
    case_column(key=True),
    Column("username", Text, ForeignKey("users.username"), primary_key=True, index=True),
    *required(Text, "role"),
    # The issuer's group that the role comes from, unless it was given by name.
    *optional(Text, "via_group"),
)

answers = Table(
    "answers",
    metadata,
    case_column(key=True),
    Column("credential_id", Text, primary_key=True),
    Column("key_digest", Text, primary_key=True),
    *required(Text, "request_digest", "answer"),
    Column("created_at", Text, nullable=False, server_default="", index=True),
)

audit = Table(
    "audit",
    metadata,
    case_column(key=True),
    Column("sequence", Integer, primary_key=True),
    *required(Text, "hash"),
    *required(JSON, "entry"),
)

# Every change to a case, in the order committed. Whoever follows a case keeps a cursor into it.
event_log = Table(
    "event_log",
    metadata,
    case_column(key=True),
    Column("number", BigInteger, primary_key=True),
    *required(Text, "topic", "actor", "at"),
    # The case's revision once the change was made.
    *required(BigInteger, "revision"),
    *required(Boolean, "for_assessors"),
    *optional(Text, "subject_id"),
    # For the topic "revision": what made it.
    *optional(JSON, "event"),
    # And by view, the keys of what it changed. Null, or a view with null, is anything at all.
    *optional(JSON, "changed"),
    Index("event_log_by_revision", "case_id", "topic", "revision"),
)

timers = Table(
    "timers",
    metadata,
    Column("name", Text, primary_key=True),
    *required(Text, "ran_at", "reached"),
)

# One row: the folder of the file store that holds this database's files.
file_store = Table("file_store", metadata, Column("folder", Text, primary_key=True))

# The files that are in the store, or about to be.
files = Table(
    "files",
    metadata,
    Column("digest", Text, primary_key=True),
    # When pruning first saw that no row names it.
    *optional(Text, "unnamed_since"),
)

# The files that pruning is deleting.
discarded_files = Table(
    "discarded_files", metadata, Column("digest", Text, primary_key=True), *required(Text, "since")
)
