"""Bytes to an XML tree, refusing what is malformed, dangerous or too large."""

import codecs
import re
from itertools import islice
from typing import TypeAlias

from lxml import etree

from casewright_core.limits import MAX_ELEMENTS, MAX_FILE_BYTES, MAX_NESTING
from casewright_core.refusal import Refusal

Node: TypeAlias = etree._Element

# A tree costs about 130 bytes a tag, so the byte limit alone would admit one of 2 GB.
MAX_TAGS = 16 * MAX_ELEMENTS
_MAX_LINKS = 8 * MAX_ELEMENTS

# How XML tells its encoding before the declaration can be read.
_SIGNATURES = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF32_LE: "utf-32le",
    codecs.BOM_UTF32_BE: "utf-32be",
    codecs.BOM_UTF16_LE: "utf-16le",
    codecs.BOM_UTF16_BE: "utf-16be",
    b"<\0?\0": "utf-16le",
    b"\0<\0?": "utf-16be",
}
# Python has codecs by these names, but they are not character sets.
_NOT_CHARSETS = ("idna", "punycode", "raw-unicode-escape", "unicode-escape", "utf-7")
_DECLARED = re.compile(rb"""<\?xml[^>]*?encoding\s*=\s*["']([A-Za-z][\w.-]*)""")
_DOCTYPE = re.compile(rb"(?:\xef\xbb\xbf)?(?:\s++|<\?.*?\?>|<!--.*?-->)*+<!DOCTYPE", re.DOTALL)
_CLASSES = (
    rb"(?:[Cc]laim|[Aa]rgumentReasoning|[Aa]rtifactReference|InformationElement"
    rb"|Goal|Strategy|Solution|Context|Assumption|Justification)"
)
# Two patterns, since each then starts with a literal, which is what makes a scan fast.
_ELEMENT_MARKS = (
    re.compile(rb""":type=["'][\w.-]++:""" + _CLASSES + rb"""["']"""),
    re.compile(rb"<(?:[Cc]laim|[Aa]rgumentReasoning|[Aa]rtifactReference)[\s/>]"),
)


def encoding_of(content: bytes) -> str:
    """The codec that gives back the same bytes, byte-order mark included."""
    # Not lxml's `docinfo.encoding`: that is known only after parsing, and is wrong for some UTF-16.
    for signature, encoding in _SIGNATURES.items():
        if content.startswith(signature):
            return encoding
    declared = _DECLARED.match(content)
    name = declared[1].decode() if declared else "utf-8"
    # A declaration that could be read a byte at a time is not in UTF-16, whatever it says.
    return "utf-8" if name.lower().startswith(("utf-8", "utf-16")) else name


def parse_xml(content: bytes, *, is_upload: bool) -> Node:
    """The root element. Nothing is fetched and no entity is expanded.

    The limits bind uploads alone: edits may take a stored file past them, and it must still save.
    """
    text = screened(content, is_upload=is_upload)
    # Fixing the encoding makes the parser see exactly what was screened.
    parser = etree.XMLParser(
        encoding="utf-8", resolve_entities=False, collect_ids=False, huge_tree=not is_upload
    )
    try:
        root = etree.fromstring(text, parser)
        # lxml overlooks an error, such as an undeclared prefix, if a warning follows it.
        for fault in parser.error_log.filter_from_errors() if is_upload else ():
            raise etree.XMLSyntaxError(fault.message, fault.type, fault.line, fault.column)
        return root
    except etree.XMLSyntaxError as error:
        line = error.lineno or 1
        if "Excessive depth" in error.msg:
            cause = f"The XML is nested more than {MAX_NESTING} deep at line {line}."
            raise Refusal("too-large", cause, line=line) from None
        if error.code == etree.ErrorTypes.ERR_RESOURCE_LIMIT:
            cause = f"A single value at line {line} is over the limit of 10 MB."
            raise Refusal("too-large", cause, line=line) from None
        cause = f"The file is not well-formed XML: {''.join(error.msg[:300].splitlines())}."
        raise Refusal("unreadable-file", cause, line=line) from None


def screened(content: bytes, *, is_upload: bool) -> bytes:
    """The file in UTF-8, once it has passed all that can be judged without a tree."""
    if is_upload:
        check_size(len(content))
    text = _as_utf8(content)
    _refuse_doctype(text)
    if is_upload:
        _check_tags(text)
    return text


def check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise Refusal("too-large", f"The upload is over the limit of {MAX_FILE_BYTES >> 20} MiB.")


def check_elements(count: int) -> None:
    if count > MAX_ELEMENTS:
        raise Refusal("too-large", f"The file holds more than {MAX_ELEMENTS:,} elements.")


def check_links(count: int) -> None:
    if count > _MAX_LINKS:
        raise Refusal("too-large", f"The file holds more than {_MAX_LINKS:,} links.")


def _as_utf8(content: bytes) -> bytes:
    encoding = encoding_of(content)
    if encoding == "utf-8":
        return content
    try:
        if codecs.lookup(encoding).name in _NOT_CHARSETS:
            raise LookupError(encoding)
        return content.decode(encoding).encode()
    except LookupError:
        cause, line = f"The file declares an unknown encoding, {encoding[:40]}.", 1
    except UnicodeError as error:
        line = content.count(b"\n", 0, getattr(error, "start", 0)) + 1
        cause = f"Line {line} is not in the encoding that the file declares, {encoding}."
    raise Refusal("unreadable-file", cause, line=line)


def _refuse_doctype(text: bytes) -> None:
    if doctype := _DOCTYPE.match(text):
        raise Refusal(
            "unreadable-file",
            "The file has a DTD (<!DOCTYPE>), which SACM does not use and is unsafe to read.",
            "Remove the DOCTYPE declaration and upload the file again.",
            line=text.count(b"\n", 0, doctype.end()) + 1,
        )


def _check_tags(text: bytes) -> None:
    """Judges the bytes, because building the tree is the cost that the limits guard against."""
    tags = text.count(b"<")
    if tags > MAX_TAGS:
        raise Refusal("too-large", f"The file holds more than {MAX_TAGS:,} XML tags.")
    if tags > MAX_ELEMENTS:
        marks = (1 for pattern in _ELEMENT_MARKS for _ in pattern.finditer(text))
        check_elements(sum(islice(marks, MAX_ELEMENTS + 1)))
