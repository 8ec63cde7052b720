"""All the news in one build, beside every tenth row of it, and then ten more articles."""

from functools import partial

from benchmarks.speed.running import START_UP_ROWS, build_afresh, copy_rows, detente, kb_options


def measure(arguments, folder):
    files, store = sorted((arguments.data / "news").glob("*.jsonl.gz")), folder / "store"
    build = partial(build_afresh, store, *kb_options(arguments.data, "nations", "usa", "portugal"))
    few, tenth = folder / "few", folder / "tenth"
    for sample, choice in (
        (few, {"limit": START_UP_ROWS // len(files) + 1}),
        (tenth, {"step": 10}),
    ):
        sample.mkdir()
        for file in files:
            copy_rows(file, sample / file.stem, **choice)
    start_up = build(few).seconds
    print(f"\nStart-up: {start_up:.1f} s\n| rows | pairs | seconds | µs a row | memory |")
    for news in ([tenth], files):
        ran = build(*news)
        rows = ran.count("Rows read")
        print(
            f"| {rows:,} | {ran.count('Pairs linked'):,} | {ran.seconds:.0f} "
            f"| {1e6 * (ran.seconds - start_up) / rows:.0f} | {ran.gigabytes:.2f} GB |",
            flush=True,
        )
    more = [folder / "en.jsonl", folder / "pt.jsonl"]
    for source, target in zip(("park_valid", "politiquices_extra"), more, strict=True):
        copy_rows(arguments.data / "stance" / f"{source}.jsonl", target, limit=5, keys=["title"])
    ran = detente("build", *more, "--store", store, "--no-analysis")
    size = sum(file.stat().st_size for file in store.rglob("*") if "snapshots" not in file.parts)
    print(f"Ten more articles, in both languages: {ran.seconds:.1f} s. Store: {size / 1e9:.1f} GB")
