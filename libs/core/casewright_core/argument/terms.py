"""Where the words of the glossary are used."""

import re


def uses_term(text: str, name: str) -> bool:
    """As a whole word, or its plural. Both are given in folded case."""
    return bool(
        name and name in text and re.search(rf"(?a)(?<!\w){re.escape(name)}(e?s)?(?!\w)", text)
    )
