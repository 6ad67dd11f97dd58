"""Taking times, in seconds."""

import time
from statistics import median


def timed(work):
    began = time.perf_counter()
    result = work()
    return time.perf_counter() - began, result


def in_turns(rounds, measures):
    """The median of each measure. They take turns, so that a busy moment weighs on all alike."""
    times = {key: [] for key in measures}
    for _ in range(rounds):
        for key, measure in measures.items():
            times[key].append(measure())
    return {key: median(each) for key, each in times.items()}


def percentile(times, share):
    return sorted(times)[min(int(len(times) * share), len(times) - 1)]


def shown(seconds):
    if seconds >= 1:
        return f"{seconds:.2f} s"
    return f"{seconds * 1000:.{1 if seconds < 0.1 else 0}f} ms"
