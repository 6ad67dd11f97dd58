"""Where a node keeps its name, statement, commentary and tagged values, and what they say."""

import re
from functools import lru_cache

from casewright_core.argument.records import TextField, Translation
from casewright_core.sacm.addresses import NodeAddresses
from casewright_core.sacm.dialects import SacmDialect
from casewright_core.sacm.expressions import Expressions
from casewright_core.sacm.names_in_use import NamesInUse
from casewright_core.sacm.parsing import Node
from casewright_core.sacm.vocabulary import RELATIONSHIPS, XSI_TYPE, Place, class_named, local

# One string: its language, its text, its node and the attribute that holds it (None: the text).
String = tuple[str, str, Node, str | None]
Places = dict[Place, list[String]]
# Tagged values by key: the node, and the strings of the value.
Tags = dict[str, tuple[Node, list[String]]]
# Language, name, text, description and translations, as an element has them.
Words = tuple[str, str, str, str, tuple[Translation, ...]]

NAME_TAG = "casewright.name"
# SACM gives a name one language, so the others go in a tag: ours, or libSACM's.
NAME_TAGS = (NAME_TAG, "sacm.import.name")
# Assurance Forge keeps the GSN label apart from the name, and leaves a new element's name empty.
LABEL_TAG = "assuranceForge.gsn.identifier"
LANGUAGE_TAG = "casewright.language"

_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_LANGUAGE_CODE = re.compile(r"[A-Za-z]{2,3}(-[A-Za-z0-9]{1,8})*")
_LANGUAGE_NAMES = {
    "english": "en",
    "eng": "en",
    "chinese": "zh",
    "deutsch": "de",
    "french": "fr",
    "german": "de",
    "japanese": "ja",
    "portuguese": "pt",
    "spanish": "es",
}
_PLACES: dict[str, Place] = {
    "name": "name",
    "content": "content",
    "statement": "content",
    "description": "description",
    "note": "note",
}
_ATTRIBUTES: tuple[Place, ...] = ("name", "content", "description")
WORD_ATTRIBUTES = frozenset[str](_ATTRIBUTES)
_PLAIN = ("name", "description", "content", "value")
_COMMENTARY: tuple[Place, ...] = ("content", "description", "remark", "note")


@lru_cache(maxsize=1024)
def language_code(lang: str) -> str:
    """Files also use `lang` for filler and for keys, which name no language."""
    lang = lang.strip().replace("_", "-")
    return _LANGUAGE_NAMES.get(lang.lower()) or (lang if _LANGUAGE_CODE.fullmatch(lang) else "")


def same_language(one: str, other: str) -> bool:
    return (one or "en").lower() == (other or "en").lower()


def tag_value(tags: Tags, key: str) -> str:
    return own_text(tags[key][1], "") if key in tags else ""


def own_string(strings: list[String], language: str) -> String | None:
    """The string in that language, else one that names none, else the first that has text."""
    if len(strings) < 2:
        return strings[0] if strings else None
    own = [s for s in strings if same_language(s[0], language)]
    own += [s for s in strings if not s[0]]
    candidates = own or strings
    return next((s for s in candidates if s[1]), candidates[0])


def own_text(strings: list[String] | None, language: str) -> str:
    string = own_string(strings, language) if strings else None
    return string[1] if string else ""


def has_text(strings: list[String] | None) -> bool:
    return bool(strings and (strings[0][1] or any(string[1] for string in strings)))


def _is_named_by_gid(attributes: dict[str, str]) -> bool:
    return "gid" in attributes and class_named(attributes.get(XSI_TYPE)) not in RELATIONSHIPS


class WordingReader:
    """Reads the strings of any node in one dialect."""

    def __init__(self, dialect: SacmDialect, addresses: NodeAddresses) -> None:
        self._dialect, self._filler = dialect, dialect.filler
        self._expressions = Expressions(addresses, templates=dialect.has_templates)
        self._may_be_plain = not (dialect.has_templates or dialect.program_languages)

    def plain(self, node: Node, in_use: NamesInUse) -> Words | None:
        """The words of a node that holds a name, one statement and nothing else, as most do.

        They are those that `gather` would lead to, in a third of the time. If there are any,
        `in_use` has been shown all that is below the node.
        """
        try:
            name, description = node[:]
            (content,) = description[:]
            (value,) = content[:]
        except ValueError:
            return None
        if (name.tag, description.tag, content.tag, value.tag) != _PLAIN or len(name) or len(value):
            return None
        of_name, of_value = name.items(), value.items()
        named, said = dict(of_name), dict(of_value)
        label, text = named.get("content", "").strip(), said.get("content", "").strip()
        if not (label and text) or "expression" in named or "expression" in said:
            return None
        if not self._may_be_plain or label in self._filler or text in self._filler:
            return None
        in_use.note(of_name + of_value + description.items() + content.items())
        return language_code(said.get("lang") or said.get(_XML_LANG, "")), label, text, "", ()

    def gather(self, node: Node, attributes: dict[str, str]) -> tuple[Places, Tags]:
        places: Places = {}
        tags: Tags = {}
        for attribute in _ATTRIBUTES:
            if attribute in attributes:
                places[attribute] = [("", attributes[attribute].strip(), node, attribute)]
        described = False
        for child in node[:]:
            tag = local(child.tag)
            if place := _PLACES.get(tag):
                if place == "description":
                    # Forge repeats the tag for each language instead.
                    if described and not (child.get("lang") or child.get(_XML_LANG)):
                        place = "remark"
                    described = True
                    # Nearly every node of a large file has description/content/value.
                    if len(child) == 1 and len(inner := child[0]) == 1 and inner[0].tag == "value":
                        child, tag = inner[0], "value"
                elif place == "note" and place in places:
                    continue
                self._collect(child, tag, "", places.setdefault(place, []), self._filler)
            elif tag == "taggedValue":
                self._tag(child, tags)
        if self._dialect.gid_is_name and not places.get("name") and _is_named_by_gid(attributes):
            places["name"] = [("", attributes["gid"].strip(), node, "gid")]
        if LABEL_TAG in tags and not has_text(places.get("name")):
            places.setdefault("name", []).extend(tags[LABEL_TAG][1])
        for key in NAME_TAGS:
            if key in tags:
                places.setdefault("name", []).extend(tags[key][1])
        return places, tags

    def strings(self, node: Node) -> list[String]:
        """The strings of a feature that `gather` does not know, such as a resource's location."""
        found: list[String] = []
        self._collect(node, local(node.tag), "", found, self._filler)
        return found

    def layout(self, places: Places) -> tuple[Place | None, Place | None]:
        """Which place holds the statement, and which the commentary."""
        usual, other = self._dialect.statement_places
        statement = (
            usual if has_text(places.get(usual)) else other if has_text(places.get(other)) else None
        )
        for place in _COMMENTARY:
            if (
                place in places
                and place != statement
                and (place == "remark" or has_text(places[place]))
            ):
                return statement, place
        return statement, None

    def words(self, places: Places, tags: Tags) -> Words:
        statement, commentary = self.layout(places)
        name = places.get("name", [])
        text = places[statement] if statement else []
        description = places[commentary] if commentary else []
        if len(name) < 2 and len(text) == 1 and not description and LANGUAGE_TAG not in tags:
            return text[0][0], name[0][1] if name else "", text[0][1], "", ()
        if LANGUAGE_TAG in tags:
            language = tag_value(tags, LANGUAGE_TAG)
        else:
            language = next((s[0] for s in text + name + description if s[1]), "")
        translations: dict[tuple[str, str], Translation] = {}
        fields: dict[TextField, list[String]] = {
            "name": name,
            "text": text,
            "description": description,
        }
        own = []
        for field, strings in fields.items():
            chosen = own_string(strings, language)
            own.append(chosen[1] if chosen else "")
            for string in strings:
                lang, words = string[:2]
                if string is not chosen and lang and words and not same_language(lang, language):
                    translations.setdefault((field, lang.lower()), Translation(field, lang, words))
        return language, own[0], own[1], own[2], tuple(sorted(translations.values()))

    def _collect(
        self, node: Node, tag: str, lang: str, found: list[String], filler: frozenset[str]
    ) -> None:
        attributes = dict(node.items())
        lang = attributes.get("lang") or attributes.get(_XML_LANG) or lang
        text = attributes.get("content")
        attribute: str | None = "content"
        if not text or "expression" in attributes:
            is_leaf = True
            for child in node[:]:
                inner = local(child.tag)
                if inner == "value" or inner == "content":
                    self._collect(child, inner, lang, found, filler)
                    is_leaf = False
            if not is_leaf:
                return
            if spelled := self._expressions.of(node):
                text = spelled if self._dialect.has_templates else text or spelled
            elif text is None:
                text = node.xpath("string()") if len(node) else node.text or ""
                if text.strip() or self._dialect.strings_are_text:
                    attribute = None
                elif tag != "value":
                    return
        if not lang.endswith(self._dialect.program_languages):
            text = (text or "").strip()
            found.append((language_code(lang), "" if text in filler else text, node, attribute))

    def _tag(self, node: Node, tags: Tags) -> None:
        keys: list[String] = []
        values: list[String] = []
        if "value" in node.attrib:
            values.append(("", node.get("value", "").strip(), node, "value"))
        for child in node:
            tag = local(child.tag)
            if tag in ("key", "content", "value"):
                self._collect(child, tag, "", keys if tag == "key" else values, frozenset())
        key = node.get("key") or own_text(keys, "")
        # ODE also writes <key><value lang="owner" content="X"/></key> for owner = X.
        if len(keys) == 1 and not keys[0][0] and not values and keys[0][2].get("lang"):
            key, values = keys[0][2].get("lang", ""), keys
        tags.setdefault(key, (node, values))
