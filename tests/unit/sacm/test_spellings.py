"""One case, saved in the many ways that editors and tools save XML."""

import codecs
import re

import pytest
from lxml import etree

from casewright_core import sacm
from tests.unit.sacm.editing import FILES, File, op, random_saves


def declared(encoding, codec=None, mark=b""):
    def respell(text):
        text = re.sub(r"(encoding=.)[\w-]+", rf"\g<1>{encoding}", text, count=1)
        return mark + text.encode(codec or encoding, "xmlcharrefreplace")

    return respell


def utf8(change):
    return lambda text: declared("UTF-8")(change(text))


def other_prefixes(text):
    for number, prefix in enumerate(re.findall(r"xmlns:(\w+)=", text)):
        text = re.sub(rf'(?<=[ <"/]){prefix}:(?=\w)', f"n{number}:", text)
        text = text.replace(f"xmlns:{prefix}=", f"xmlns:n{number}=")
    return text


def default_namespace(text):
    prefix = re.search(r"<(\w+):", text)[1]
    text = re.sub(rf'(?<=[<"/]){prefix}:', "", text)
    return text.replace(f"xmlns:{prefix}=", "xmlns=")


def qualified_children(text):
    prefix = re.search(r"<(\w+):", text)[1]
    return re.sub(r"(</?)(\w+[\s/>])", rf"\1{prefix}:\2", text)


SPELLINGS = {
    "utf-16": declared("UTF-16", "utf-16le", codecs.BOM_UTF16_LE),
    "utf-16 big-endian": declared("UTF-16", "utf-16be", codecs.BOM_UTF16_BE),
    "utf-16 declared as utf-8": declared("UTF-8", "utf-16le", codecs.BOM_UTF16_LE),
    "utf-8 declared as utf-16": declared("utf-16", "utf-8"),
    "byte-order mark": declared("UTF-8", mark=codecs.BOM_UTF8),
    "byte-order mark on ascii": declared("ASCII", "utf-8", codecs.BOM_UTF8),
    "latin-1": declared("ISO-8859-1"),
    "shift-jis": declared("Shift_JIS"),
    "no declaration": lambda text: text.partition("?>")[2].encode(),
    "crlf": utf8(lambda text: text.replace("\n", "\r\n")),
    "one line": utf8(lambda text: re.sub(r">\s+<", "><", text)),
    "other prefixes": utf8(other_prefixes),
    "default namespace": utf8(default_namespace),
    "qualified children": utf8(qualified_children),
    "single quotes": utf8(lambda text: re.sub(r"=\"([^\"']*)\"", r" = '\1'", text)),
    "end tags": utf8(lambda text: re.sub(r"<([\w:]+)([^<>]*)/>", r"<\1\2></\1>", text)),
    "cdata": utf8(lambda text: re.sub(r">([^<>\s][^<>]*)</", r"><![CDATA[\1]]></", text)),
    "comments": utf8(
        lambda text: re.sub(
            r"(?<!\?)></?(?=\w)|>\n", r"><!-- <claim id='x'> -->\g<0>", text
        ).replace("-->>", "-->")
    ),
    "comments in text": utf8(lambda text: re.sub(r"(>[A-Z]\w+ )", r"\1<!-- sic -->", text)),
}


@pytest.mark.parametrize("name", ["pump", "robot", "crossing", "turbine", "platoon"])
@pytest.mark.parametrize("spelling", SPELLINGS)
def test_every_spelling_reads_and_edits_as_the_clean_file(name, spelling):
    content = SPELLINGS[spelling](FILES[name].decode())
    clean, other = File(FILES[name]), File(content)
    assert sacm.differences(clean.argument, other.argument) == []
    assert (other.argument.name, other.id_map) == (clean.argument.name, clean.id_map)
    *_, clean = random_saves(FILES[name], spelling, saves=2)
    *_, other = random_saves(content, spelling, saves=2)
    assert sacm.differences(clean.argument, other.argument) == []
    assert other.content[:60] == content[:60]


@pytest.mark.parametrize(
    "spelling", ["utf-16", "utf-16 big-endian", "byte-order mark", "latin-1", "crlf", "one line"]
)
@pytest.mark.parametrize("name", ["pump", "robot"])
def test_an_edit_keeps_the_spelling(name, spelling):
    operations = [
        op("UpdateElementText", element="G2", text="Schnell genug, café, 十分に速い"),
        op("CreateSolution", parent="G2", text="Prüfbericht"),
        op("RemoveElement", element="C1"),
    ]
    respell = SPELLINGS[spelling]
    edited = File(respell(FILES[name].decode())).save(*operations).content
    assert edited == respell(File(FILES[name]).save(*operations).content.decode())


def test_new_nodes_share_the_namespace_of_their_siblings():
    content = SPELLINGS["qualified children"](FILES["robot"].decode())
    root = etree.fromstring(File(content).save(op("CreateClaim", parent="G2", text="New")).content)
    assert len({etree.QName(node).namespace for node in root.iter(etree.Element)}) == 1
