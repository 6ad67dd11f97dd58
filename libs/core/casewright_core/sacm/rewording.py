"""Writes a node's strings and tagged values where its dialect keeps them."""

from casewright_core.argument.records import TextField
from casewright_core.sacm.parsing import Node
from casewright_core.sacm.reader import ParsedFile
from casewright_core.sacm.references import References
from casewright_core.sacm.source import SourceText
from casewright_core.sacm.style import FileStyle
from casewright_core.sacm.vocabulary import XSI_TYPE, Place, local
from casewright_core.sacm.wording import (
    LANGUAGE_TAG,
    NAME_TAG,
    Places,
    String,
    Tags,
    Words,
    own_string,
    same_language,
    tag_value,
)


def _is_bare_text(string: String, place: Place) -> bool:
    return string[3] is None and place != "content" and local(string[2].tag) == place


class Rewording:
    def __init__(
        self,
        parsed: ParsedFile,
        source: SourceText,
        style: FileStyle,
        references: References,
        warnings: list[str],
    ) -> None:
        self._wording, self._source, self._style = parsed.wording, source, style
        self._references, self._warnings = references, warnings
        self._dialect = parsed.dialect
        self._types = (XSI_TYPE, parsed.addresses.xmi_type)

    def words(self, node: Node) -> Words:
        return self._wording.words(*self._gather(node))

    def tags(self, node: Node) -> Tags:
        return self._gather(node)[1]

    def tag(self, node: Node, values: dict[str, str | None]) -> None:
        """Sets tagged values. None removes one."""
        tags, last = self.tags(node), None
        for key, value in values.items():
            if key in tags and value is not None and tags[key][1]:
                if tag_value(tags, key) != value:
                    self._put(own_string(tags[key][1], "") or tags[key][1][0], value)
                continue
            if key in tags:
                self._source.remove(tags[key][0])
            if value is not None:
                last = self._add_tag(node, key, "", value, last)

    def describe(self, node: Node, name: str, text: str | None = None) -> None:
        """For a link, module or term: their records have no language and no translations."""
        language, old_name, old_text, commentary, translations = self.words(node)
        text = old_text if text is None else text
        if (name, text) != (old_name, old_text):
            emptied = {field for field, now in (("name", name), ("text", text)) if not now}
            kept = tuple(t for t in translations if t.field not in emptied)
            self._write(node, (language, name, text, commentary, kept))

    def reword(self, node: Node, wanted: Words) -> None:
        self._write(node, wanted)
        found = self.words(node)
        if found[0] != wanted[0]:
            self.tag(node, {LANGUAGE_TAG: wanted[0]})
            found = self.words(node)
        if found != wanted:
            # The strings are labelled in some way that hides one behind another: start afresh.
            for place, strings in self._gather(node)[0].items():
                self._clear(node, place, strings)
            self._write(node, wanted)

    def _gather(self, node: Node) -> tuple[Places, Tags]:
        return self._wording.gather(node, dict(node.items()))

    def _write(self, node: Node, wanted: Words) -> None:
        language, name, text, description, translations = wanted
        places, _ = self._gather(node)
        strings: dict[TextField, dict[str, str]] = {"name": {}, "text": {}, "description": {}}
        for translation in translations:
            strings[translation.field][translation.language] = translation.text
        old = self._wording.layout(places)
        statement, commentary = self._layout(
            node, *old, bool(text or strings["text"]), bool(description or strings["description"])
        )
        for place in old:
            if place and place not in (statement, commentary):
                self._clear(node, place, places[place])
        self._fill(node, "name", places.get("name", []), language, name, strings["name"])
        self._fill(node, statement, places.get(statement, []), language, text, strings["text"])
        others = strings["description"]
        self._fill(node, commentary, places.get(commentary, []), language, description, others)

    def _layout(
        self, node: Node, statement: Place | None, commentary: Place | None, says: bool, adds: bool
    ) -> tuple[Place, Place]:
        """Where statement and commentary go so that neither is read as the other."""
        cls = self._style.class_of(node)
        statement = self._dialect.statement_place(statement, cls, has_commentary=adds)
        if commentary in ("remark", "note") or (commentary and says and commentary != statement):
            return statement, commentary
        return statement, self._dialect.commentary_place(statement if says else None)

    def _fill(
        self,
        node: Node,
        place: Place,
        strings: list[String],
        language: str,
        own: str,
        translations: dict[str, str],
    ) -> None:
        if not own and not translations and place != "name":
            if any(string[1] for string in strings):
                self._clear(node, place, strings)
            return
        if strings and strings[0][3] == "gid":
            # An id standing in for a name is left alone, and a real name goes over it.
            if strings[0][1] != own or translations:
                self._add(node, place, [], language, own, is_own=True)
                strings = self._gather(node)[0][place]
        elif translations and len(strings) == 1 and _is_bare_text(strings[0], place):
            # It has no room for other languages.
            self._clear(node, place, strings)
            strings = []
        chosen = own_string(strings, language)
        if chosen is None and (own or translations):
            self._add(node, place, [], language, own, is_own=True, is_alone=not translations)
            strings = self._gather(node)[0][place] if translations else []
            chosen = own_string(strings, language)
        unwritten = {lang.lower(): (lang, text) for lang, text in translations.items()}
        seen = set()
        for string in strings:
            lang, text = string[:2]
            if string is chosen or not lang or same_language(lang, language):
                # Forge has the name twice, as an attribute and among its languages.
                is_copy = text and chosen and (text == chosen[1] or not own)
                if text != own and (string is chosen or is_copy):
                    self._put(string, own, language)
            elif lang.lower() in unwritten and (text or lang.lower() not in seen):
                self._put(string, unwritten.pop(lang.lower())[1])
                seen.add(lang.lower())
            elif text and lang.lower() not in seen and not (chosen and chosen[0] == lang):
                self._remove(node, string)
        for lang, text in unwritten.values():
            self._add(node, place, self._gather(node)[0].get(place, []), lang, text, is_own=False)

    def _put(self, string: String, text: str, language: str | None = None) -> None:
        lang, old, node, attribute = string
        if text == old:
            return
        source = self._source
        if attribute is None:
            source.set_text(node, text)
        else:
            source.set(node, attribute, text)
        if language is not None and not old and lang != language and local(node.tag) == "value":
            source.set(node, "lang", language or None)
        inner = node.findall("{*}expression")
        if node.get("expression") is not None or inner:
            self._warnings.append(
                f"The statement at line {node.sourceline} was assembled from terms, "
                "and is now written out."
            )
            for name in ("expression", *self._types):
                source.set(node, name, None)
            self._references.forget(node, "expression")
            for expression in inner:
                source.remove(expression)

    def _add(
        self,
        node: Node,
        place: Place,
        strings: list[String],
        lang: str,
        text: str,
        *,
        is_own: bool,
        is_alone: bool = False,
    ) -> None:
        source = self._source
        last = strings[-1][2] if strings else node
        holder = last.getparent()
        if last is not node and holder is not None and local(last.tag) != "name":
            if holder is node and place != "content":
                self._string(source.add(node, local(last.tag), last.getnext()), lang, text)
            else:
                string = source.add(holder, local(last.tag), last.getnext())
                self._string(string, lang, text, as_text=strings[-1][3] is None)
            return
        home, inner = self._dialect.string_home(place, lang, is_own=is_own, is_alone=is_alone)
        if home == "tagged value":
            self._add_tag(node, NAME_TAG, lang, text)
        elif home == "attribute":
            source.set(node, place, text)
        else:
            string = (self._style.part if home == "new child" else self._holder)(node, place)
            for tag in inner[:-1]:
                string = self._child(string, tag)
            if inner:
                string = source.add(string, inner[-1])
            self._string(string, lang, text, as_text=self._dialect.strings_are_text)

    def _holder(self, node: Node, place: Place) -> Node:
        holders = self._holders(node, place)
        is_shared = place == "name" or not self._dialect.child_per_language
        if holders and (is_shared or not len(holders[0])):
            return holders[0]
        return self._style.part(node, "description" if place == "remark" else place)

    def _holders(self, node: Node, place: Place) -> list[Node]:
        if place == "remark":
            return self._holders(node, "description")[1:]
        return [child for child in node if local(child.tag) == place]

    def _child(self, node: Node, tag: str) -> Node:
        found = next((child for child in node if local(child.tag) == tag), None)
        return self._source.add(node, tag) if found is None else found

    def _string(self, node: Node, lang: str, text: str, *, as_text: bool = True) -> None:
        if lang:
            self._source.set(node, "lang", lang)
        if as_text:
            self._source.set_text(node, text)
        else:
            self._source.set(node, "content", text)

    def _add_tag(
        self, node: Node, key: str, lang: str, value: str, after: Node | None = None
    ) -> Node:
        source, tagged = self._source, self._style.part(node, "taggedValue", after)
        if self._dialect.tags_are_attributes:
            source.set(tagged, "key", key)
            source.set(tagged, "value", value)
            return tagged
        self._string(source.add(source.add(tagged, "key"), "value"), "", key, as_text=False)
        self._string(source.add(source.add(tagged, "content"), "value"), lang, value, as_text=False)
        return tagged

    def _clear(self, node: Node, place: Place, strings: list[String]) -> None:
        # An emptied holder stays where another would take its place and be shown instead.
        holds_place = place == "remark" or len(self._holders(node, place)) > 1
        for string in strings:
            if string[3] != "gid":
                self._remove(node, string, keep_holder=holds_place and place != "content")

    def _remove(self, node: Node, string: String, *, keep_holder: bool = False) -> None:
        """Removes a string, and whatever held nothing else."""
        _, _, doomed, attribute = string
        if doomed is node:
            self._source.set(node, attribute or "", None)
            return
        while (parent := doomed.getparent()) is not None and parent is not node:
            rest = [c for c in parent if c is not doomed and local(c.tag) != "key"]
            if rest or (keep_holder and parent.getparent() is node):
                break
            doomed = parent
        if keep_holder and parent is node:
            self._put(string, "")
        else:
            self._source.remove(doomed)
