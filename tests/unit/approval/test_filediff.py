import re
from random import Random

import pytest

from casewright_core.approval.filediff import unified_diff


def patched(text, diff):
    """Applies a diff strictly, as patch would with no fuzz."""
    old, new, at = re.findall(r"[^\n]*\n|[^\n]+", text), [], 0
    lines = re.findall(r"([^\n]*\n)(\\ No newline at end of file\n)?", diff)
    for line, unended in lines[2:]:
        if header := re.fullmatch(r"@@ -(\d+),(\d+) \+(\d+),(\d+) @@\n", line):
            start = int(header[1]) - (header[2] != "0")
            assert start >= at
            new, at = new + old[at:start], start
            assert len(new) == int(header[3]) - (header[4] != "0")
            continue
        content = line[1:-1] if unended else line[1:]
        if line[0] in " -":
            assert old[at] == content
            at += 1
        if line[0] in " +":
            new.append(content)
    return "".join(new + old[at:])


def test_any_diff_turns_the_one_file_into_the_other():
    random = Random(1)
    words = ["</claim>\n", "\n", "a\u2028b\r\n", *(f"line {n}\n" for n in range(40))]
    for _ in range(500):
        old = random.choices(words, k=random.randrange(30))
        new = [line for line in old if random.random() < 0.9]
        for _ in range(random.randrange(4)):
            new.insert(random.randint(0, len(new)), random.choice(words))
        before, after = ("".join(lines) + random.choice(["", "end"]) for lines in (old, new))
        assert patched(before, unified_diff(before, after, ("a", "b"))) == after


def test_changes_far_apart_in_a_large_file_show_only_their_lines():
    lines = [f"<claim id='{n}'>\n<a/>\n</claim>\n" for n in range(30_000)]
    after = "".join(["first\n", *lines[:-1]])
    diff = unified_diff("".join(lines), after, ("a", "b"))
    changed = [line for line in diff.splitlines()[2:] if line[0] in "+-"]
    assert changed == ["+first", "-<claim id='29999'>", "-<a/>", "-</claim>"]
    assert unified_diff(after, after, ("a", "b")) == ""


@pytest.mark.parametrize("kinds_of_line", [3, 100_000])
def test_long_files_with_runs_added_removed_and_moved_patch_exactly(kinds_of_line):
    random = Random(2)

    def run():
        length = random.choice([1, 1, 5, 300, 2_000])
        return [f"line {random.randrange(kinds_of_line)}\n" for _ in range(length)]

    for _ in range(25):
        old = [line for _ in range(6) for line in run()]
        new = list(old)
        for _ in range(random.randrange(1, 6)):
            at = random.choice([0, len(new), *random.choices(range(len(new) + 1), k=4)])
            moved = old[(start := random.randrange(len(old))) : start + len(run())]
            new[at : at + random.choice([0, len(run())])] = random.choice([[], run(), moved])
        before, after = ("".join(lines) + random.choice(["", "end"]) for lines in (old, new))
        assert patched(before, unified_diff(before, after, ("a", "b"))) == after
