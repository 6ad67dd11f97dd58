"""Work that costs as much as the file holds: importing, checking, promoting and reloading."""

from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from itertools import islice

from redis import Redis

from tests.benchmarks import baselines, table
from tests.benchmarks.site import edits, generated, megabytes, new_digests
from tests.benchmarks.storage import file_bytes
from tests.benchmarks.timing import in_turns, shown, timed

SIZES = MEDIUM, LARGE = 10_000, 100_000
ROUNDS = 5


def _import(site, content):
    site.settle()
    return site.rest().upload(content)[0]


def _worker_peak(site, content):
    site.settle()
    [worker], peak = site.workers(), 0
    with ThreadPoolExecutor(1) as pool:
        upload = pool.submit(site.add, content)
        while not wait([upload], timeout=0.1).done:
            peak = max(peak, megabytes(worker, "VmHWM"))
    return peak


def importing(site):
    table.heading("Importing and checking")
    for size in SIZES:
        content = generated(size)[1]
        measures = {
            "parse": lambda content=content: baselines.parse(content),
            "import": lambda content=content: _import(site, content),
        }
        times = in_turns(ROUNDS, measures)
        what = f"Import and check {size:,} elements ({len(content) / 1e6:.0f} MB)"
        table.ratio(what, times["import"], times["parse"], "parse", 10)
    table.row("That import's worker at its peak", f"{_worker_peak(site, content):.0f} MB")
    case = site.add(content)

    def first_read():
        site.restart_materializer()
        return timed(lambda: case.get("elements/G1"))[0]

    fresh = in_turns(3, {"read": first_read})["read"]
    table.ratio("First read by a fresh materializer", fresh, times["import"], "an import", 0.5)


def checking(site):
    table.heading("From the command line")
    for size, target in ((100, 3), (LARGE, 1)):
        commands = baselines.Commands(site.stack.folder / f"commands-{size}", *generated(size))
        ours = {
            name: partial(commands.casewright_check, name) for name in ("case.ltac", "case.xml")
        }
        theirs = {"validate": commands.verocase_validate, "reword": commands.verocase_reword}
        times = in_turns(3 if size == LARGE else ROUNDS, ours | theirs)
        for name in ours:
            what = f"`casewright check {name}`, {size:,} elements"
            table.ratio(what, times[name], times["validate"], "`verocase --validate`", target)
        table.row(f"verocase rewords one claim of {size:,}", shown(times["reword"]))


def promoting(site):
    table.heading("Promoting")
    for size in SIZES:
        argument, content = generated(size)
        case, supply = site.add(content), edits(argument)

        def promote(operations, count, case=case):
            case.submit(site.agent(case).stage(*islice(operations, count)))
            site.settle()
            return timed(lambda: case.apply(case.plan()))[0]

        rewordings = (each for each in supply if each["type"] == "UpdateElementText")
        kinds = {
            "one rewording": (rewordings, 1, 1.5),
            "50 new evidence digests": (new_digests(argument), 50, 10),
            "ten operations that also add elements": (supply, 10, 10),
        }
        measures = {name: partial(promote, *given[:2]) for name, given in kinds.items()}
        times = in_turns(ROUNDS, measures | {"rewrite": partial(baselines.rewrite, content)})
        for name, (*_, target) in kinds.items():
            what = f"Plan and apply {name}, {size:,} elements"
            if size == LARGE:
                table.ratio(what, times[name], times["rewrite"], "rewrite", target)
            else:
                table.row(what, f"{shown(times[name])}; rewrite {shown(times['rewrite'])}")


def memory(site):
    table.heading("Memory and disk")
    site.restart_materializer()
    idle = site.megabytes("materializer")
    together = sum(map(site.megabytes, site.stack.pids()))
    table.row("The seven services, idle", f"{together:.0f} MB")
    redis = Redis.from_url(site.stack.redis.url)

    def in_redis():
        return f"{sum(redis.memory_usage(key, 0) for key in redis.scan_iter()) / 1e6:.1f} MB"

    argument, content = generated(LARGE)
    stored = site.stored_bytes() + file_bytes(site)
    case, supply = site.add(content), edits(argument)
    imported = site.megabytes("materializer")
    table.row("Materializer, idle and then with 100,000 elements", f"{idle:.0f}, {imported:.0f} MB")
    table.row("Redis, for that case", in_redis())
    stored = site.stored_bytes() + file_bytes(site) - stored
    table.row("Database and file store, for that version", f"{stored / 1e6:.1f} MB")
    for promotions in (0, 4):
        for _ in range(promotions):
            author = site.agent(case)
            case.submit(author.stage(next(supply)))
            case.apply(case.plan())
            case.get("elements", query="hazard")
        author = site.agent(case)
        for operation in islice(supply, 1_000 - 1_000 * bool(promotions)):
            author.stage(operation)
        case.get("elements", query="hazard")
        if author.group_id:
            case.submit(author.group_id)
        peak = site.megabytes("materializer", "VmHWM")
        what = "after four promotions more" if promotions else "after 1,000 revisions and a search"
        table.goal(f"Materializer's peak {what}", f"{peak:.0f} MB", "1 GB", peak < 1_000)
        table.row("Redis then", in_redis())
