"""`casewright verify`."""

from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from casewright_core.refusal import Refusal

if TYPE_CHECKING:
    from casewright_core.approval.bundle import Verified


def verify(
    path: Annotated[
        Path,
        typer.Argument(metavar="ZIP", help="A bundle or a package, or the folder it unpacks to."),
    ],
    public_key: Annotated[
        Path | None,
        typer.Option(metavar="PEM", help="A key of the server's, from a source that you trust."),
    ] = None,
) -> None:
    """Check a submission package or an audit bundle. Needs no server.

    Exits with 0 when it is intact, 1 when it was altered or the key does not vouch for it, 2 when
    it cannot be read.
    """
    from casewright.client import files
    from casewright.client.terminal import say
    from casewright_core.approval.archive import Altered
    from casewright_core.approval.bundle import Unvouched

    key = files.read(public_key) if public_key else None
    if key == b"":
        raise Refusal(
            "invalid-request", f"{public_key} is empty, and so holds no key.", "Fetch it again."
        )
    try:
        _show(_verified(path, key), is_trusted=key is not None)
    except (Altered, Unvouched) as fault:
        for each in fault.args:
            say(("Altered: " if isinstance(fault, Altered) else "Not verified: ", "bold red"), each)
        raise typer.Exit(1) from None


def _verified(path: Path, key: bytes | None) -> "Verified":
    from casewright.client import files
    from casewright_core.approval import bundle
    from casewright_core.approval.archive import Archive

    if path.is_dir():
        names = sorted(
            each.relative_to(path).as_posix() for each in path.rglob("*") if not each.is_dir()
        )
        return bundle.verify_files(Archive(names, lambda name: files.opened(path / name)), key)
    with files.opened(path) as file:
        # A zip is read from its end, which a pipe does not allow.
        return bundle.verify(file if file.seekable() else BytesIO(file.read()), key)


def _show(verified: "Verified", *, is_trusted: bool) -> None:
    from casewright.client.terminal import counted, local, say
    from casewright_core.assessment.sign_offs import CONCLUSIONS

    versions = counted(verified.versions, "version")
    entries = counted(verified.entries, "log entry", "log entries")
    verdict = ("Verified: ", "bold green") if is_trusted else ("Consistent: ", "bold yellow")
    say(verdict, f"case {verified.case_id}, {versions}, {entries}.")
    if package := verified.package:
        named = f" ({package.baseline})" if package.baseline else ""
        held = counted(len(package.files), "file")
        say(f"It is the package of {package.case_name}, version {package.version}{named}: {held}.")
        for path, digest in package.withheld.items():
            say(f"Withheld: {path} {digest}", indent=2, wrap=False)
    if verified.assessed or verified.sign_offs:
        given = counted(verified.assessed["verdict"], "verdict")
        raised = counted(verified.assessed["nonconformity"], "nonconformity", "nonconformities")
        say(f"The log holds {given}, {raised} and {counted(len(verified.sign_offs), 'sign-off')}.")
    for each in verified.sign_offs:
        of = f"{each.statement.baseline} (version {each.statement.version})"
        say(
            f"{of}: {CONCLUSIONS[each.verdict]}, by {each.assessor}, {local(each.signed_at)}",
            indent=2,
        )
    say(f"Signed by the key {verified.key_id}", wrap=False)
    for remark in verified.remarks:
        say(("Note: ", "bold yellow"), remark)
    if not is_trusted:
        say()
        say(
            "That key came from the bundle itself, so this shows only internal consistency: "
            "whoever altered a bundle could sign it again with a key of their own. Compare the "
            "key id with one that you trust, or give the server's key with --public-key."
        )
