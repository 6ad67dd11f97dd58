"""Connections to PostgreSQL that never wait for ever, and acknowledge only what is on disk."""

from typing import Any

import psycopg
from psycopg.abc import RV, PQGen
from sqlalchemy import URL, Engine, create_engine, event

from casewright_core.refusal import Refusal

SILENCE_SECONDS = 10
# The URL may say otherwise.
_CONNECTING = {"connect_timeout": "5", "application_name": "casewright"}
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
        except psycopg.errors._WaitTimeout:
            self.pgconn.finish()
            raise psycopg.OperationalError(f"no answer within {SILENCE_SECONDS} s") from None


def engine(url: URL, isolation: str, *, patient: bool) -> Engine:
    def connect(_dialect: Any, _record: Any, _arguments: Any, options: Any) -> Any:
        kind = psycopg.Connection if patient else _Impatient
        connection = kind.connect(**(_CONNECTING | options | {"client_encoding": "UTF8"}))
        if (encoding := connection.info.parameter_status("server_encoding")) != "UTF8":
            connection.close()
            detail = f"The database's encoding is {encoding}, which cannot hold every text."
            raise Refusal("invalid-request", detail, "Create it with ENCODING 'UTF8'.")
        connection.execute(_DURABLE if patient else f"{_DURABLE}; {_LIMITS}")
        connection.commit()
        return connection

    made = create_engine(url, isolation_level=isolation, pool_pre_ping=True, hide_parameters=True)
    event.listen(made, "do_connect", connect)
    return made
