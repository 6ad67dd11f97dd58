"""Connections to PostgreSQL that never wait for ever, and acknowledge only what is on disk."""

import select
from typing import Any

import psycopg
from psycopg.abc import RV, PQGen
from psycopg.pq import TransactionStatus
from sqlalchemy import URL, Engine, create_engine, event
from sqlalchemy.exc import DisconnectionError

from casewright_core.refusal import Refusal

SILENCE_SECONDS = 10
# The URL may say otherwise.
_CONNECTING = {"connect_timeout": "5", "application_name": "casewright", "keepalives_idle": "30"}
_DURABLE = """
    SELECT set_config('synchronous_commit', 'on', false)
    WHERE current_setting('synchronous_commit') = 'off'
"""
# A replica that freezes in a transaction would otherwise keep its turn for good.
_LIMITS = "SET lock_timeout = '8s'; SET idle_in_transaction_session_timeout = '30s'"


class _Impatient(psycopg.Connection[Any]):
    """A frozen server's kernel still answers, so no timeout of libpq's or of TCP's ends a wait."""

    def wait(self, gen: PQGen[RV], interval: float = 0.1, timeout: float | None = None) -> RV:
        try:
            return super().wait(gen, interval, timeout or SILENCE_SECONDS)
        except psycopg.OperationalError:
            # Any other failure has ended the statement, or the connection.
            if self.info.transaction_status != TransactionStatus.ACTIVE:
                raise
            self.pgconn.finish()
            raise psycopg.OperationalError(f"no answer within {SILENCE_SECONDS} s") from None


def engine(url: URL, *, patient: bool) -> Engine:
    def connect(_dialect: Any, _record: Any, _arguments: Any, options: Any) -> Any:
        kind = psycopg.Connection if patient else _Impatient
        connection = kind.connect(
            **(_CONNECTING | options | {"client_encoding": "UTF8"}), autocommit=True
        )
        if (encoding := connection.info.parameter_status("server_encoding")) != "UTF8":
            connection.close()
            detail = f"The database's encoding is {encoding}, which cannot hold every text."
            raise Refusal("invalid-request", detail, "Create it with ENCODING 'UTF8'.")
        connection.execute(_DURABLE if patient else f"{_DURABLE}; {_LIMITS}")
        return connection

    made = create_engine(url, hide_parameters=True)
    event.listen(made, "do_connect", connect)
    event.listen(made, "checkout", _require_open)
    return made


def _require_open(connection: psycopg.Connection[Any], *_: Any) -> None:
    """A server says nothing unasked but goodbye. Listening for that spares a round trip."""
    poller = select.poll()
    poller.register(connection.fileno(), select.POLLIN)
    if poller.poll(0):
        raise DisconnectionError
