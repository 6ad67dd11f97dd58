"""gsn2x YAML: modules, dialectics, assurance claim points and templates."""

import re
from collections import Counter
from collections.abc import Callable

from casewright_core.argument.records import Evidence, LinkKind, Role
from casewright_core.conversion.fields import Fields
from casewright_core.conversion.gsn2x_files import (
    ELEMENT_KEYS,
    ModuleFile,
    read_modules,
    role_by_prefix,
    used_files,
)
from casewright_core.conversion.outline import Outline
from casewright_core.conversion.uploads import Files, naming, stem
from casewright_core.sacm.doubts import MODULE_FIELD, Doubt

_NODE_TYPES: dict[str, Role] = {
    "goal": "goal",
    "countergoal": "goal",
    "strategy": "strategy",
    "solution": "solution",
    "countersolution": "solution",
    "context": "context",
    "assumption": "assumption",
    "justification": "justification",
}
_LINKS: dict[str, LinkKind] = {"supportedBy": "supported_by", "inContextOf": "in_context_of"}
# What is said against an element is read under any spelling of its key.
_STATUS_KEYS = ("undeveloped", "defeated", "defeatedRelation", "challenges")
_RESOLVED = "The gsn2x source marks this relation as defeated."
_HYPERLINK = re.compile(r"\[([^][\n]{1,500})\]\(((?:https?|file)://[^\s()]{1,2000})\)")
# Only around whole words, so that a*b*c and max_speed_limit stay as they are.
_EMPHASIS = re.compile(r"(?<![^\s(])(\*\*?|_)([^\s*_](?:[^*_\n]{0,500}[^\s*_])?)\1(?![^\s.,;:!?)])")


def read_gsn2x(files: Files) -> Outline:
    return _Case(read_modules(files)).outline


def _listed(body: Fields, name: str) -> list[str]:
    return [text for key in body.spelled(name) for text in body.texts(key)]


def _without_markup(text: str) -> str:
    return _HYPERLINK.sub(r"\1 (\2)", _EMPHASIS.sub(r"\2", text))


class _Case:
    def __init__(self, files: list[ModuleFile]) -> None:
        self.outline = Outline("gsn2x")
        self._files: dict[str, ModuleFile] = {}
        self._bodies: dict[str, list[tuple[str, Fields]]] = {}
        # Elements by (module, id), and the first of each id under (None, id).
        self._defined: dict[tuple[str | None, str], str] = {}
        self._away: dict[tuple[str, str], str] = {}
        # Links by the two elements that the source names, in the direction of its arrow.
        self._arrows: dict[tuple[str | None, str | None], str] = {}
        # Challenges to links, by the challenger and the two ids that it names.
        self._on_links: dict[tuple[str, ...], str] = {}
        self._missing = [used for (_, used), found in used_files(files).items() if not found]
        for used in dict.fromkeys(self._missing):
            self.outline.notes.add("Module files that are used were not uploaded", used)
        stems = Counter(stem(file.file) for file in files)
        for file in files:
            folder, name = file.file.rpartition("/")[0], stem(file.file)
            unnamed = f"{folder}/{name}" if folder and stems[name] > 1 else name
            with naming(file.file):
                self.outline.file = file.file
                self._define(file, unnamed if files[1:] else "Argument")
        self.outline.name = files[0].header.text("name")
        self._each(self._link)
        for module, file in self._files.items():
            with naming(file.file):
                self.outline.file = file.file
                self._extend(module, file.header)
        self._each(self._challenge_links)
        self._each(self._defeat_links)
        if self._missing:
            self._doubt_top_claims()
        self._each(self._place_claim_points)

    def _each(self, step: Callable[[str, str, Fields], None]) -> None:
        for module, file in self._files.items():
            with naming(file.file):
                self.outline.file = file.file
                for element, body in self._bodies[module]:
                    self.outline.line = self.outline.lines[element]
                    step(module, element, body)

    def _doubt_top_claims(self) -> None:
        """A module that was left out may challenge anything, though nothing here cites it."""
        outline = self.outline
        children = {link.child for link in outline.links.values()}
        for handle, element in outline.elements.items():
            if element.role == "goal" and handle not in children:
                outline.doubt(handle, [Doubt(MODULE_FIELD, self._missing[0])])

    def _define(self, file: ModuleFile, unnamed: str) -> None:
        outline, header = self.outline, file.header
        name, outline.line = header.text("name"), 1
        # A module's name is prose as often as not, and no fault for being so.
        module = outline.add_module(name if name.isidentifier() else "", name or unnamed)
        outline.descriptions[module] = header.text("brief")
        outline.keep(module, header.others({"name", "brief", "uses", "extends"}))
        self._files[module], self._bodies[module] = file, []
        for id, line, body in file.elements:
            role, text, outline.line = self._role(id, body), body.text("text"), line
            url = body.text("url") if role == "solution" else ""
            marks = body.marks("undeveloped", "defeated")
            element = outline.add(
                id,
                role,
                module,
                name=id,
                text=_without_markup(text),
                undeveloped="undeveloped" in marks.words,
                defeated="defeated" in marks.words,
                evidence=Evidence(url) if url else None,
            )
            outline.doubt(element, marks.unknown)
            if outline.elements[element].text != text:
                outline.notes.add("Emphasis was dropped from texts, and hyperlinks spelt out", id)
            if role == "other":
                outline.doubt(element, [Doubt("nodeType", body.text("nodeType"))])
            read = ELEMENT_KEYS.union(*map(body.spelled, _STATUS_KEYS), ["url"] if url else [])
            outline.keep(element, body.others(read))
            self._bodies[module].append((element, body))
            self._defined.setdefault((module, id), element)
            self._defined.setdefault((None, id), element)

    def _role(self, id: str, body: Fields) -> Role:
        stated = body.text("nodeType")
        role = _NODE_TYPES.get(stated.lower(), "other") if stated else role_by_prefix(id)
        if role == "other":
            kind = "Elements with no known prefix or nodeType have the role other"
            self.outline.notes.add(kind, f"{id} ({stated})" if stated else id)
        return role

    def _find(self, module: str, id: str) -> str | None:
        return self._defined.get((module, id)) or self._defined.get((None, id))

    def _link(self, module: str, element: str, body: Fields) -> None:
        for key, kind in _LINKS.items():
            for id in body.texts(key):
                self.outline.line = body.line(key)
                self._join(kind, element, id, self._find(module, id))
        for id in _listed(body, "challenges"):
            self.outline.line = body.line("challenges")
            if target := self._find(module, id):
                self._arrows[element, target] = self.outline.join("challenged_by", target, element)
            elif "->" not in id:
                self.outline.dangle("challenged_by", None, element, id)

    def _join(self, kind: LinkKind, parent: str, id: str, child: str | None) -> None:
        outline = self.outline
        module = outline.elements[parent].module
        if child is None and not self._missing:
            outline.dangle(kind, parent, None, id)
            return
        is_here = child and outline.elements[child].module == module
        shown = child if child and is_here else self._away_element(module, id, child)
        self._arrows[parent, child or shown] = outline.join(kind, parent, shown)

    def _away_element(self, module: str, id: str, original: str | None) -> str:
        outline = self.outline
        if (module, id) not in self._away:
            role = outline.elements[original].role if original else role_by_prefix(id)
            # Made of names alone, so that converting a revised file gives the same id.
            own = f"{id}.in.{'_'.join(outline.modules[module].name.replace('/', ' ').split())}"
            away = outline.add(own, role, module, name=id, citation=True, cites=original)
            self._away[module, id] = away
            if original is None:
                outline.loose_citations[away] = id
                outline.notes.add("Away elements stand for what the missing files may hold", id)
        return self._away[module, id]

    def _extend(self, module: str, header: Fields) -> None:
        outline = self.outline
        for extension in header.sections("extends"):
            name, develops = extension.text("module"), extension.section("develops")
            outline.line = extension.first_line()
            template = next((m.id for m in outline.modules.values() if m.name == name), "")
            if not template:
                outline.notes.add("Modules that are extended were not uploaded", name)
            for id in develops:
                parent = self._find(template, id)
                for child_id in develops.texts(id):
                    child = self._find(module, child_id)
                    if parent and outline.elements[parent].module != module:
                        self._join("supported_by", parent, child_id, child)
                        outline.change(parent, undeveloped=False)
                    else:
                        outline.dangle("supported_by", None, child, develops.writable(id, id))

    def _arrow(self, module: str, tail: str | None, head: str) -> str | None:
        return self._arrows.get((tail, self._find(module, head) or self._away.get((module, head))))

    def _challenge_links(self, module: str, element: str, body: Fields) -> None:
        for target in _listed(body, "challenges"):
            left, arrow, right = map(str.strip, target.partition("->"))
            if not arrow or self._find(module, target):
                continue
            link = self._arrow(module, self._find(module, left), right)
            # gsn2x takes the two ends in either order.
            if link := link or self._arrow(module, self._find(module, right), left):
                challenge = self.outline.join("challenged_by", link, element)
                self._on_links[element, left, right] = challenge
            else:
                self.outline.dangle("challenged_by", None, element, target)

    def _defeat_links(self, module: str, element: str, body: Fields) -> None:
        outline = self.outline
        for id in _listed(body, "defeatedRelation"):
            named = (element, *map(str.strip, id.split("->")))
            link = self._arrow(module, element, id) or self._on_links.get(named)
            if link is None:
                outline.doubt(element, [Doubt("defeatedRelation", id)])
            elif outline.links[link].kind == "challenged_by":
                outline.change(link, state="resolved", reason=_RESOLVED)
                kind = "Challenges marked as defeated relations have the state resolved"
                outline.notes.add(kind, f"{outline.label(element)} to {id}")
            else:
                outline.change(link, defeated=True)

    def _place_claim_points(self, module: str, element: str, body: Fields) -> None:
        outline, points = self.outline, body.section("acp")
        for name in points:
            for id in points.texts(name):
                is_own = id == outline.label(element)
                holder = element if is_own else self._arrow(module, element, id)
                if holder is None:
                    outline.doubt(element, [Doubt("acp", f"{points.writable(name, name)}: {id}")])
                    continue
                claim = self._confidence_claim(module, points.writable(name, name))
                held = (outline.elements.get(holder) or outline.links[holder]).claim_points
                outline.change(holder, claim_points=tuple(dict.fromkeys((*held, claim))))

    def _confidence_claim(self, module: str, name: str) -> str:
        """SACM's claim point is a claim, where gsn2x's is only a name."""
        if claim := self._find(module, name):
            return claim
        claim = self.outline.add(name, "goal", module, name=name, undeveloped=True)
        self._defined[None, name] = claim
        self.outline.notes.add("Assurance claim points became undeveloped goals", name)
        return claim
