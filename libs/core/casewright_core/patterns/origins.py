"""Comparing an element of an instance with what its pattern made of it."""

from hashlib import blake2b

from casewright_core.argument.records import Element, Generated
from casewright_core.patterns.parameters import field_of


def short_digest(*words: str) -> str:
    return blake2b("\0".join(words).encode(errors="surrogatepass"), digest_size=6).hexdigest()


def conflicts_of(element: Element) -> list[Generated]:
    """A conflict ends when somebody changes the field again, or says to keep it."""
    fields = element.origin.fields if element.origin else ()
    return [f for f in fields if f.kept and f.kept == short_digest(field_of(element, f.field))]


def is_changed_by_hand(element: Element) -> bool:
    fields = element.origin.fields if element.origin else ()
    return any(f.digest != short_digest(field_of(element, f.field)) for f in fields)
