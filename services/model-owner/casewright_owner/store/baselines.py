"""The names of accepted versions."""

from sqlalchemy import Connection, select

from casewright_core.report.baselines import Baseline
from casewright_owner.store.tables import baselines


def add(db: Connection, case_id: str, baseline: Baseline) -> None:
    db.execute(baselines.insert(), {"case_id": case_id, "record": baseline.model_dump(mode="json")})


def listed(db: Connection, case_id: str) -> list[Baseline]:
    query = select(baselines.c.record).filter_by(case_id=case_id).order_by(baselines.c.position)
    return [Baseline(**record) for record in db.scalars(query)]


def named(db: Connection, case_id: str, name: str) -> Baseline | None:
    """By its id, or by its name in any letter case."""
    wanted = name.strip().casefold()
    return next((b for b in listed(db, case_id) if wanted in (b.id, b.name.casefold())), None)
