"""Every other command and the Python API, on a small and a large input, start-up included."""

from collections import defaultdict

from benchmarks.speed.running import build_afresh, copy_rows, detente, kb_options, python

SIZES = {"small": (200, "portugal"), "large": (None, "nations")}
SPARQL = "SELECT ?who (COUNT(*) AS ?n) { ?s dt:source ?who } GROUP BY ?who"
API = """import detente, sys
news, kb, store = sys.argv[1:]
detente.build(news, kb=kb, store=store, analysis=False)
detente.ask(store, "party-totals")
"""


def measure(arguments, folder):
    seconds = defaultdict(list)
    for size, (limit, added_kb) in SIZES.items():
        (folder / size).mkdir()
        for name, ran in _runs(arguments.data, folder / size, limit, added_kb):
            seconds[name].append(f"{ran.seconds:.1f}")
    print(f"\n| seconds | {' | '.join(SIZES)} |")
    for name, times in seconds.items():
        print(f"| {name} | {' | '.join(times)} |")


def _runs(data, folder, limit, added_kb):
    news, kb, store = folder / "news.jsonl", kb_options(data, "portugal"), folder / "store"
    copy_rows(data / "news" / "pt_politics_1994-2022.jsonl.gz", news, limit=limit)
    at = "--store", store
    yield "`build --no-analysis`", build_afresh(store, news, *kb)
    yield "`extract`", detente("extract", news, *kb)
    yield "`build` and `ask` from Python", python("-c", API, news, kb[1], folder / "api")
    yield "`analyze`", detente("analyze", *at)
    yield "`query party-totals`", detente("query", "party-totals", *at)
    yield "`query` with SPARQL", detente("query", SPARQL, *at)
    for extension in ("ttl", "csv"):
        yield f"`export` to .{extension}", detente("export", folder / f"out.{extension}", *at)
    yield "`import` of that .ttl", detente("import", folder / "out.ttl", "--store", folder / "copy")
    added = kb_options(data, added_kb)[1]
    yield "`kb add` to a new store", detente("kb", "add", added, "--store", folder / "kb")
    yield "`remove` of all the news", detente("remove", news, *at)
