"""The files of a package, as its report tells of them."""

from casewright_core.approval.package import CASE_FILE, PAGE, REPORT, TRAIL, Exhibit
from casewright_core.report.content import (
    Block,
    Cell,
    Prose,
    Span,
    Subheading,
    Table,
    cell,
    counted,
)
from casewright_core.report.dossier import Dossier, Enclosures
from casewright_core.report.naming import Names

_VERIFYING = (
    "The file manifest.json has the digest of every file, and is signed. To check them all, "
    "get the "
    "sender's public key by a way that you trust, install Casewright, and run the command below on "
    "the zip or its folder. It needs no account and no network, and names each file that was "
    "altered, removed or added."
)


def whereabouts(exhibit: Exhibit | None, package: Enclosures | None) -> Cell:
    if exhibit is None:
        return cell("A reference only: the case does not hold the file", "muted")
    if package is None:
        return cell("The case holds the file", "muted")
    if exhibit.digest in package.withheld:
        return cell("Withheld from this package", "alert")
    lacking = sum(each.digest in package.withheld for each in exhibit.members)
    # With none of its files, a folder is not there to open.
    is_there = not exhibit.members or lacking < len(exhibit.members)
    where = [[Span(exhibit.path, file=exhibit.path)]] if is_there else []
    return where + cell(f"{counted(lacking, 'file')} of it withheld" if lacking else "", "alert")


def package_section(names: Names, dossier: Dossier, package: Enclosures) -> list[Block]:
    earlier = (
        "and each earlier version" if package.with_history else "but no text of earlier versions"
    )
    parts = {
        PAGE: "This report for a browser, with search and links to the evidence.",
        REPORT: "This report as PDF.",
        CASE_FILE: f"Version {dossier.version} in SACM, exactly as it was accepted.",
        TRAIL: (
            f"The audit log and the signed receipts, {earlier}. What it lacks is listed by "
            "digest in manifest.json."
        ),
    }
    rows = [[[[Span(path, file=path)]], cell(what)] for path, what in parts.items()]
    files = [
        [
            names.listed(each.elements),
            cell(each.name) + whereabouts(each, package),
            cell(
                counted(len(each.members), "file") if each.members else counted(each.size, "byte")
            ),
            cell(each.digest, "code"),
        ]
        for each in dossier.exhibits
    ]
    listing = Table({"Evidence for": 14, "File": 38, "Size": 12, "Digest": 36}, files)
    return [
        Table({"File": 18, "Holds": 82}, rows),
        Subheading("How to verify it"),
        Prose(
            cell(_VERIFYING) + cell("casewright verify PACKAGE.zip --public-key KEY.pem", "code")
        ),
        Subheading("Evidence files"),
        listing if files else Prose(cell("The case holds no file that this version names.")),
    ]
