"""A small SACM 2.3 file with places to put the spelling under test."""

from casewright_core.argument.records import link_id

SUPPORT = link_id("supported_by", "G1", "G2")
CHALLENGE = link_id("challenged_by", "G2", "G3")


def tag(key, value):
    return (
        f'<taggedValue><key><value content="{key}"/></key>'
        f'<content><value content="{value}"/></content></taggedValue>'
    )


def member(cls, id, said=""):
    """`said` is attributes, then children."""
    attributes, mark, children = said.partition("<")
    return (
        f'<argumentElement xmi:type="s:{cls}" xmi:id="{id}" {attributes}>'
        f"{mark}{children}</argumentElement>\n"
    )


def brake(claim="", support="", counter=None, solution="", more="", artifacts=""):
    """G1 on G2 on Sn1. With `counter`, a relationship runs from G3 to G2."""

    def words(id):
        return (
            f'<name content="{id}"/>'
            f'<description><content><value content="About {id}"/></content></description>'
        )

    members = [
        member("Claim", "G1", words("G1")),
        member("Claim", "G2", claim + words("G2")),
        member("Claim", "G3", words("G3")),
        member("ArtifactReference", "Sn1", solution + words("Sn1")),
        member("AssertedInference", "r1", f'source="G2" target="G1" {support}'),
        member("AssertedEvidence", "r2", 'source="Sn1" target="G2"'),
    ]
    if counter is not None:
        members.append(member("AssertedInference", "r3", f'source="G3" target="G2" {counter}'))
    return (
        '<s:AssuranceCasePackage xmlns:s="http://www.omg.org/spec/SACM/20220301" '
        'xmlns:xmi="http://www.omg.org/spec/XMI/20131001" xmi:id="case">\n'
        f'<artifactPackage xmi:id="shelf">{artifacts}</artifactPackage>\n'
        f'<argumentPackage xmi:id="M1">\n{"".join(members)}{more}</argumentPackage>\n'
        "</s:AssuranceCasePackage>\n"
    ).encode()


def faults(argument):
    return [(flaw.check, *flaw.subjects) for flaw in argument.flaws]
