"""A file as a tool sees it that knows none of Casewright's tagged values."""

from lxml import etree

from casewright_core import sacm


def untagged(content, id_map=None):
    root = etree.fromstring(content)
    for tagged in root.xpath(
        "//*[local-name()='taggedValue'][starts-with(@key, 'casewright.')"
        " or *[local-name()='key']//@content[starts-with(., 'casewright.')]]"
    ):
        tagged.getparent().remove(tagged)
    return sacm.read(etree.tostring(root), id_map).argument


def assert_outcomes_are_standard(content, id_map=None):
    """Without tags, nothing that SACM can declare reads better or worse than it is."""
    ours, theirs = sacm.read(content, id_map).argument, untagged(content, id_map)
    for link in ours.links.values():
        parent = ours.record(link.parent)
        if link.kind != "challenged_by":
            assert theirs.is_defeated(link.id) == ours.is_defeated(link.id)
            continue
        state = theirs.links[link.id].state
        assert (state == "resolved") == (link.state == "resolved")
        is_link = getattr(parent, "kind", "challenged_by") != "challenged_by"
        if link.state == "upheld" and (is_link or getattr(parent, "role", "") == "goal"):
            assert state == "upheld"
    for element in ours.elements.values():
        if element.role in ("goal", "assumption", "justification") and not element.citation:
            assert theirs.is_defeated(element.id) == ours.is_defeated(element.id)
