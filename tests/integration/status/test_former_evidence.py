"""An upgrade finds the evidence that a case gave up before it."""

from importlib import import_module

import sqlalchemy as sa
from alembic.migration import MigrationContext
from alembic.operations import Operations

from tests.integration.in_process import Services
from tests.integration.writing import ROBOT, evidence, remove

MIGRATION = "casewright_owner.kernel.migrations.versions.0005_former_evidence"


def test_the_migration_gives_what_each_version_would_have_recorded(tmp_path):
    with Services(tmp_path) as services:
        case = services.import_case(ROBOT)
        for change in (
            evidence(number=1, location="trial.pdf", valid_until="2099-01-01"),
            evidence(number=2, valid_until="2100-01-01"),
            remove("Sn1"),
        ):
            case.ready(change)
            assert case.apply(case.plan()).passed
    rows = sa.text("SELECT * FROM former_evidence ORDER BY mark")
    engine = sa.create_engine(f"sqlite:///{tmp_path}/casewright.db", poolclass=sa.NullPool)
    with engine.begin() as db, Operations.context(MigrationContext.configure(db)):
        recorded = db.execute(rows).all()
        db.execute(sa.text("DROP TABLE former_evidence"))
        import_module(MIGRATION).upgrade()
        assert db.execute(rows).all() == recorded
    assert len(recorded) == 4
