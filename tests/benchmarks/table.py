"""What the benchmark prints: rows of a Markdown table."""

from tests.benchmarks.timing import shown


def heading(title):
    print(f"\n### {title}\n\n| Measure | Result | Target |\n|---|---|---|", flush=True)


def row(measure, result, target=""):
    print(f"| {measure} | {result} | {target} |", flush=True)


def goal(measure, result, target, is_met):
    row(measure, result, f"{target}: {'met' if is_met else '**missed**'}")


def ratio(measure, seconds, baseline, name, most):
    """`seconds` is to be at most `most` times `baseline`."""
    times = seconds / baseline
    result = f"{shown(seconds)}, {_times(times)} {name} ({shown(baseline)})"
    goal(measure, result, _times(most), times <= most)


def _times(number):
    return (
        f"1/{1 / number:.0f} of"
        if number < 0.1
        else f"{number:.2g}×"
        if number < 1
        else f"{round(number, 1):g}×"
    )
