"""Files made of random irregularities, which must open, take any edit and read back."""

import random

import pytest

from casewright_core import sacm
from casewright_core.conversion import standardise
from tests.unit.sacm.editing import DIALECTS, random_saves

ELEMENTS = ["Claim"] * 3 + ["ArgumentReasoning"] * 2 + ["ArtifactReference"]
RELATIONSHIPS = ["Inference"] * 3 + ["Evidence", "Context", "ArtifactSupport"]
DECLARATIONS = ["asserted", "needsSupport", "assumed", "axiomatic", "defeated", "asCited"]
DECLARATIONS += ["defeated", " DEFEATED", "refuted"]
FLAGS = {
    "isCounter": ["true", "True", "maybe"],
    "undeveloped": ["true", "perhaps"],
    "assertionDeclaration": DECLARATIONS,
}
LANGUAGES = ["en", "English", "ja", "de", "language", ""]


def tangle(chance, dialect):
    size = chance.randint(4, 14)
    is_forge, by_id = dialect == "forge", dialect in ("omg23", "forge")
    package = "//@assuranceCasePackages.0/" if dialect == "ode" else "//"

    def sometimes(odds, text):
        return text if chance.random() < odds else ""

    def references(feature, *counts):
        # Elements come first, so favour them; the last address leads nowhere.
        places = [chance.randrange(chance.choice([size, size, 2 * size + 1])) for _ in range(3)]
        path = f"{package}@argumentPackage.0/@argumentationElement."
        tokens = [f"{'n' if by_id else path}{at}" for at in places[: chance.choice(counts)]]
        return f' {feature}="{" ".join(tokens)}"' if tokens else ""

    def strings(tag):
        pairs = [(chance.choice(LANGUAGES), chance.choice(["", "One", "Two"])) for _ in range(3)]
        pairs = pairs[: chance.randint(0, 3)]
        if is_forge:
            inner = "".join(f'<content lang="{lang}">{text}</content>' for lang, text in pairs)
            return inner if tag == "content" else f"<{tag}>{inner}</{tag}>"
        if tag == "name":
            return "".join(f'<name lang="{lang}" content="{text}"/>' for lang, text in pairs[:1])
        inner = "".join(f'<value lang="{lang}" content="{text}"/>' for lang, text in pairs)
        return (
            f"<content>{inner}</content>"
            if tag == "content"
            else f"<{tag}><content>{inner}</content></{tag}>"
        )

    def tags():
        values = {
            "assuranceForge.gsn.identifier": f"G{chance.randrange(size)}",
            "assuranceForge.acp.ACP1.topGoalId": f"n{chance.randrange(size)}",
            "sacm.import.name": "Three",
            "sacm.import.extensionType": "{gsn}" + chance.choice(["Context", "Goal", "Other"]),
            "casewright.state": chance.choice(["open", "resolved", "upheld", "parked"]),
            "casewright.defeated": chance.choice(["true", "true", "partly"]),
            "casewright.evidence.version": "1",
        }
        lang = chance.choice(LANGUAGES)
        return "".join(
            f'<taggedValue key="{key}" value="{value}"/>'
            if is_forge
            else f'<taggedValue><key><value content="{key}"/></key>'
            f'<content><value lang="{lang}" content="{value}"/></content></taggedValue>'
            for key, value in values.items()
            if chance.random() < 0.12
        )

    members = []
    for at in range(2 * size):
        id = f"n{at}" if chance.random() < 0.9 else chance.choice(["", "n0", "n 1"])
        attributes = f' {"id" if is_forge else "xmi:id" if by_id else "gid"}="{id}"'
        attributes += references("metaClaim", 0, 0, 0, 0, 1, 2)
        if at < size:
            cls = chance.choice(ELEMENTS)
            attributes += sometimes(0.3, f' assertionDeclaration="{chance.choice(DECLARATIONS)}"')
            attributes += sometimes(0.1, references("citedElement", 1) + ' isCitation="true"')
            attributes += sometimes(0.3 * is_forge, ' name="One" content="Two"')
        else:
            cls = "Asserted" + chance.choice(RELATIONSHIPS)
            attributes += references("source", 0, 1, 1, 1, 2, 3) + references(
                "target", 0, 1, 1, 1, 2
            )
            attributes += references("reasoning", 0, 0, 1) + sometimes(0.2, ' isCounter="true"')
            attributes += sometimes(0.3, f' assertionDeclaration="{chance.choice(DECLARATIONS)}"')
        flags = "".join(
            sometimes(0.08, f"<{name}>{chance.choice(values)}</{name}>")
            for name, values in FLAGS.items()
        )
        attributes += sometimes(0.2, references("referencedArtifactElement", 1) + ' version="2"')
        odds = {"name": 0.6, "content": 0.2, "description": 0.6, "note": 0.15}
        body = "".join(
            sometimes(odds[tag], strings(tag))
            for tag in [*odds, "description"][: chance.choice([4, 4, 5])]
        )
        tag = cls if is_forge else "argumentElement" if by_id else "argumentationElement"
        kind = "" if is_forge else f' {"xmi" if by_id else "xsi"}:type="sacm:{cls}"'
        members.append(f"    <{tag}{kind}{attributes}>{body}{tags()}{flags}</{tag}>\n")
    blank = (
        sacm.empty("Tangle", dialect)
        .decode()
        .replace('"Argument"/>\n</sacm', '"Argument">\n  </argumentPackage>\n</sacm')
    )
    return blank.replace("  </argumentPackage>", "".join(members) + "  </argumentPackage>").encode()


@pytest.mark.parametrize("dialect", DIALECTS)
@pytest.mark.parametrize("seed", [*range(8), 106])
def test_a_tangle_takes_any_edit(dialect, seed):
    content = tangle(random.Random(seed), dialect)
    argument = sacm.read(content).argument
    assert len(argument.elements) >= 4
    assert all(
        argument.record(k.parent) and argument.record(k.child) for k in argument.links.values()
    )
    assert sacm.differences(argument, sacm.read(sacm.compose(argument)).argument) == []
    *_, file = random_saves(content, seed, saves=3)
    standard = standardise(file.content, file.id_map).content
    assert sum(map(file.argument.is_defeated, file.argument.links)) == sum(
        map((exported := sacm.read(standard).argument).is_defeated, exported.links)
    )
