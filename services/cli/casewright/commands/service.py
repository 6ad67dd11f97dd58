"""`casewright service`."""

from typing import Annotated

import typer

from casewright_core.refusal import Refusal


def service(
    name: Annotated[str, typer.Argument(help="Such as model-owner or web.")],
    check: Annotated[
        bool, typer.Option("--check", help="Start nothing; exit with 0 if it is ready, else 1.")
    ] = False,
    supervised: Annotated[bool, typer.Option("--supervised", hidden=True)] = False,
) -> None:
    """Run one service, configured by CASEWRIGHT_* variables."""
    from casewright.running.lifetime import end_with_supervisor, for_ever, run_until_signalled

    if supervised:
        end_with_supervisor()

    from casewright.running.services import named
    from casewright_wire import logs
    from casewright_wire.settings import Settings, load

    chosen = named(name)
    settings = load(Settings)
    if not settings.nats:
        raise Refusal(
            "invalid-request",
            f"CASEWRIGHT_NATS is not set, so {name} could reach no other service.",
            "Set it to the broker's URL, or use `casewright serve` to run without one.",
        )
    if check:
        from casewright.running.checking import is_ready

        if not is_ready(chosen, settings.nats):
            typer.echo(f"{chosen.name} is not ready. Its log has the cause.", err=True)
            raise typer.Exit(1)
        return

    from casewright.running.in_process import on_broker

    logs.configure(name, settings)

    async def run(url: str) -> None:
        async with on_broker(chosen, url):
            await for_ever()

    run_until_signalled(run(settings.nats))
