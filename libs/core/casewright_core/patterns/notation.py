"""GSN's marks for patterns and modules, in words."""

from casewright_core.argument.records import Element, Notation


def marks_in_words(element: Element) -> list[str]:
    marks = (
        element.is_pattern and "pattern",
        element.abstract and "uninstantiated",
        element.choice and f"choice of {element.choice[:100]}",
        element.public and "public",
        element.by_contract and "to be supported by contract",
    )
    return [mark for mark in marks if mark]


def notation_in_words(notation: Notation | None) -> str:
    if notation is None:
        return ""
    kinds = (
        ("alternative", notation.choice),
        ("optional", notation.optional),
        ("many", notation.many),
    )
    said = ", ".join(word for word, holds in kinds if holds)
    return f"{said} by {notation.by}" if notation.by else said
