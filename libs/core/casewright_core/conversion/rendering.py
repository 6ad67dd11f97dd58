"""An outline as a SACM 2.3 file, proved by reading it back."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace

from lxml import etree
from msgspec.structs import astuple

from casewright_core import sacm
from casewright_core.conversion.outline import CASE, LooseEnd, Outline
from casewright_core.conversion.uploads import unreadable
from casewright_core.refusal import Refusal
from casewright_core.sacm.addresses import MISSING
from casewright_core.sacm.elements import ROLE_TAG
from casewright_core.sacm.identity import SHARED_ID_TAG
from casewright_core.sacm.markup import unwritable
from casewright_core.sacm.parsing import Node, parse_xml
from casewright_core.sacm.relationships import CALLED_TAG
from casewright_core.sacm.vocabulary import CONTEXT, INFERENCE, SACM_23, XMI_2013

_ID, _TYPE = f"{{{XMI_2013}}}id", f"{{{XMI_2013}}}type"

Renderer = Callable[[Outline, Mapping[str, str]], tuple[bytes, sacm.Reading]]


@contextmanager
def storing() -> Iterator[None]:
    """Says that a fault lies in the SACM being written, whose lines mean nothing to the user."""
    try:
        yield
    except sacm.Unstorable as fault:
        raise unreadable(f"The case cannot be written as SACM 2.3: {fault}.") from None


def render(outline: Outline, ids: Mapping[str, str]) -> tuple[bytes, sacm.Reading]:
    argument = outline.argument(ids)
    every = outline.with_links(ids) if outline.doubts or outline.lines else {}
    doubts = {every[handle]: found for handle, found in outline.doubts.items()}
    with storing():
        content = _supplement(sacm.compose(argument, doubts), outline, ids)
        reading = sacm.read(content)
    if differences := sacm.differences(argument, reading.argument):
        cause = f"The converted case did not read back as it was written: {differences[0]}"
        raise Refusal("internal-error", cause)
    return content, _placed(reading, outline, every)


def render_if_faulty(outline: Outline, ids: Mapping[str, str]) -> tuple[bytes, sacm.Reading]:
    """Sound LTAC needs no SACM to be checked, and making that would be most of the work.

    The faults of a source become flaws only by being written and read back.
    """
    texts = [outline.name, *(module.name for module in outline.modules.values())]
    texts += (value for tags in outline.tags.values() for _, value in tags)
    for element in outline.elements.values():
        texts += element.name, element.text, *(astuple(e) if (e := element.evidence) else ())
    faults = outline.loose_ends, outline.loose_citations, outline.shared_ids()
    if (
        outline.source != "ltac"
        or any((*faults, *outline.doubts.values()))
        or unwritable("".join(texts))
    ):
        return render(outline, ids)
    # In the order of a file, which has each module's elements together.
    place = {handle: at for at, handle in enumerate(outline.modules)}
    outline.elements = dict(sorted(outline.elements.items(), key=lambda e: place[e[1].module]))
    reading = sacm.Reading(outline.argument(ids), {}, {}, (), {})
    return b"", _placed(reading, outline, outline.with_links(ids))


def _placed(reading: sacm.Reading, outline: Outline, ids: Mapping[str, str]) -> sacm.Reading:
    """The lines of the SACM would mean nothing to whoever wrote the source."""
    lines = {ids[handle]: line for handle, line in outline.lines.items()}
    files = {ids[handle]: file for handle, file in outline.files.items()}
    return replace(reading, lines=lines, files=files)


def _supplement(content: bytes, outline: Outline, ids: Mapping[str, str]) -> bytes:
    """Adds what an argument has no field for: descriptions, tagged values and faults."""
    descriptions = {handle: text for handle, text in outline.descriptions.items() if text}
    shared = outline.shared_ids()
    if not (
        descriptions or shared or outline.tags or outline.loose_ends or outline.loose_citations
    ):
        return content
    root = parse_xml(content, is_upload=False)
    by_id = {node.get(_ID): node for node in root.iter("argumentPackage", "argumentElement")}
    nodes = {handle: by_id[id] for handle, id in ids.items()} | {CASE: root}
    for handle, text in descriptions.items():
        nodes[handle].insert(1, description := etree.Element("description"))
        _string(description, "content", text)
    for handle, tags in outline.tags.items():
        for key, value in tags:
            _tag(nodes[handle], key, value)
    for handle, id in shared.items():
        _tag(nodes[handle], SHARED_ID_TAG, id)
    for handle, absent in outline.loose_citations.items():
        nodes[handle].set("citedElement", _address(absent))
    prefix = next(prefix for prefix, uri in root.nsmap.items() if uri == SACM_23)
    for loose in outline.loose_ends:
        known = outline.elements.get(loose.parent or loose.child or "")
        package = nodes[known.module if known else next(iter(outline.modules))]
        cls = CONTEXT if loose.kind == "in_context_of" else INFERENCE
        attributes = {_TYPE: f"{prefix}:{cls}"} | _ends(loose, ids)
        _tag(etree.SubElement(package, "argumentElement", attributes), CALLED_TAG, loose.called)
    # A role may be implied by an element's relationships, and these have just changed.
    for child in dict.fromkeys(loose.child for loose in outline.loose_ends if loose.child):
        if nodes[child].find(f"taggedValue/key//*[@content='{ROLE_TAG}']") is None:
            _tag(nodes[child], ROLE_TAG, outline.elements[child].role)
    etree.indent(root)
    return etree.tostring(root, xml_declaration=True, encoding="UTF-8") + b"\n"


def _tag(node: Node, key: str, value: str) -> None:
    tagged = etree.SubElement(node, "taggedValue")
    _string(tagged, "key", key)
    _string(tagged, "content", value)


def _string(holder: Node, tag: str, text: str) -> None:
    if cause := unwritable(text):
        raise unreadable(f"The text {text[:60]!r} {cause}.")
    etree.SubElement(etree.SubElement(holder, tag), "value", content=text)


def _ends(loose: LooseEnd, ids: Mapping[str, str]) -> dict[str, str]:
    absent = loose.absent and _address(loose.absent)
    ends = {
        "source": ids.get(loose.child or "", absent),
        "target": ids.get(loose.parent or "", absent),
        "isCounter": "true" if loose.kind == "challenged_by" else "",
    }
    return {name: value for name, value in ends.items() if value}


def _address(absent: str) -> str:
    """One that no later element can come to have, since an id has no colon."""
    return MISSING + re.sub(r"[\s#]+", "_", absent)
