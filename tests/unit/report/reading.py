"""The words of a PDF or Word file, without white space, which wrapping changes."""

from io import BytesIO

import docx
from pypdf import PdfReader


def squeezed(text):
    return "".join(text.split())


def words_of(content):
    if content.startswith(b"%PDF"):
        pages = PdfReader(BytesIO(content)).pages
        return squeezed("".join(page.extract_text() for page in pages))
    return squeezed("".join(docx.Document(BytesIO(content)).element.xpath("//w:t/text()")))


def assert_in_order(words, *texts):
    for text in texts:
        _, found, words = words.partition(squeezed(text))
        assert found, text
