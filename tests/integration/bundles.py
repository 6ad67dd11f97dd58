"""A bundle from services that run in the test's own process."""

import io

from casewright_web.bundles import zipped
from casewright_wire.messages.bundles import BeginBundle


def bundle_of(case):
    async def download():
        bus, call = case.services.bus, case.message(BeginBundle)
        return [piece async for piece in zipped(bus, call.caller(), await bus.call(call))]

    return io.BytesIO(b"".join(case.services.run(download())))
