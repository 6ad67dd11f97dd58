"""Fuzzes one reader with Atheris: python -m tests.fuzz READER SECONDS FOLDER

FOLDER keeps the inputs that reached new code, and one for each place that crashed.
"""

import sys
import traceback
from pathlib import Path
from random import Random

import atheris

with atheris.instrument_imports(include=["casewright_core"]):
    from tests.fuzz import mutating, targets

name, seconds, folder = sys.argv[1], sys.argv[2], Path(sys.argv[3])
corpus = folder / name
corpus.mkdir(parents=True, exist_ok=True)
for number, seed in enumerate(targets.SEEDS[targets.READERS[name]]):
    (corpus / f"seed-{number}").write_bytes(seed)


def attempt(content):
    try:
        targets.read(name, content)
    except Exception as error:
        # The run goes on, so that one crash does not hide the next.
        place = traceback.extract_tb(error.__traceback__)[-1]
        kept = folder / f"crash-{name}-{Path(place.filename).stem}-{place.lineno}"
        if not kept.exists():
            kept.write_bytes(content)
            print(f"CRASH {kept}: {error!r:.300}", file=sys.stderr)


def mutate(content, most, seed):
    chance = Random(seed)
    for _ in range(chance.choice([1, 1, 2, 4])):
        content = mutating.mutated(content, chance, lambda each: atheris.Mutate(each, most))
    return content[:most]


limits = ["-rss_limit_mb=1024", "-timeout=10", "-max_len=60000", f"-max_total_time={seconds}"]
options = [*limits, f"-artifact_prefix={folder}/", "-print_final_stats=1", "-verbosity=0"]
atheris.Setup([sys.argv[0], *options, str(corpus)], attempt, custom_mutator=mutate)
atheris.Fuzz()
