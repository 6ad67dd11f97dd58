"""A test that asks for `stack` or `mode` runs twice: embedded on SQLite, and hosted on PostgreSQL.

That is for tests of what the bus carries or the database stores. Mark any other test, or its whole
file, with one of these. Embedded is the cheaper: a hosted stack takes four times as long to start.
"""

import pytest

embedded_only = pytest.mark.parametrize("mode", ["embedded"], indirect=True, scope="session")
hosted_only = pytest.mark.parametrize("mode", ["hosted"], indirect=True, scope="session")
