"""Looking into the file store from outside the product."""

from contextlib import closing, contextmanager

from casewright_owner.kernel import files
from casewright_owner.kernel.database import Database
from casewright_owner.kernel.file_store import FileStore
from casewright_owner.kernel.owner import Owner


@contextmanager
def another_owner(services):
    """A replica that serves nothing, on which a test can run the timers."""
    settings = services.settings
    with closing(Database(settings)) as database:
        store = FileStore(settings, database.read_now(files.folder_of))
        yield Owner(services.bus, database, store, lambda: services.time, settings, None)


def stored(holder):
    """The paths in the default store of anything that has `data`, by digest."""
    return {f"sha256:{path.stem}": path for path in holder.data.glob("files/*/*/*.zst")}
