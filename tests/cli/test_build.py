import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.kb.records import write_lines
from tests.republic import ANTONIO, MARTA, NORLAND, RECORDS, SUDAVIA, write_news

NEWS = [
    {"title": "Norland condemns Sudavia over the attack", "url": "https://example.org/a"},
    "Pedro Whitlock meets Petrenko",
    "Rain is expected on Monday",
]
INPUT = "news.jsonl", "--kb", "kb.jsonl"


@pytest.fixture(autouse=True)
def _files(tmp_path):
    write_news(tmp_path / "news.jsonl", NEWS)
    write_lines(tmp_path / "kb.jsonl", RECORDS)


def test_build_ends_with_a_summary_and_fills_the_default_store(command):
    built = command("build", *INPUT)
    assert (built.status, built.out) == (0, "")
    for line in ("Rows read: 3", "Pairs linked: 1", "Stances: 1", "Pedro Whitlock (1)"):
        assert line in built.err
    assert "too little data" in built.err
    asked = command("query", f"SELECT ?who {{ ?who dt:opposes wd:{SUDAVIA} }}", "--format", "csv")
    assert NORLAND in asked.out


def test_no_analysis_fits_nothing(command):
    assert "too little data" not in command("build", *INPUT, "--no-analysis").err


def test_extract_prints_the_promised_json_and_makes_no_store(command):
    (line,) = map(json.loads, command("extract", *INPUT).out.splitlines())
    assert (line["title"], line["url"], line["date"]) == (*NEWS[0].values(), "2019-03-09")
    mention, (stance,) = line["mentions"][0], line["stances"]
    assert 0.9 < mention.pop("confidence") <= 1
    assert mention == {"text": "Norland", "field": "title", "start": 0, "end": 7, "id": NORLAND}
    assert 0.5 < stance.pop("confidence") <= 1
    assert -5 <= stance.pop("sentiment") < 0
    assert stance == {
        "source": NORLAND,
        "target": SUDAVIA,
        "polarity": "opposition",
        "topic": "the attack",
        "voice": "asserted",
        "reporter": None,
        "reported_by": None,
        "evidence": NEWS[0]["title"],
    }
    assert not Path("detente-store").exists()


def test_extract_all_prints_every_article_with_unlinked_names(command):
    lines = [json.loads(line) for line in command("extract", *INPUT, "--all").out.splitlines()]
    assert len(lines) == 3
    assert lines[1]["mentions"][0]["id"] is None


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["build", "none.csv"], "none.csv does not exist"),
        (["build", "news.jsonl", "--kb", "none.json"], "none.json"),
        (["build", "news.jsonl", "--lang", "klingon?"], "is not a language"),
        (["extract", "news.jsonl", "--model", "."], "holds no adapter"),
        (["build", "news.jsonl", "--model", "."], "holds no adapter"),
        (["build", "news.jsonl", "--aliases", "none.csv"], "none.csv"),
        (["relink"], "detente-store"),
        (["kb", "missing"], "detente-store"),
    ],
)
def test_a_mistake_is_one_line_and_leaves_nothing_behind(command, arguments, cause):
    ran = command(*arguments)
    (line,) = ran.err.splitlines()
    assert (ran.status, ran.out) == (1, "")
    assert cause in line
    assert not Path("detente-store").exists()


def test_kb_search_and_missing_explain_the_links(command):
    command("build", *INPUT, "--no-analysis")
    searched = command("kb", "search", "Teles", "--date", "2019-03-09")
    assert searched.out.index(ANTONIO) < searched.out.index(MARTA)
    assert "leads a country" in searched.out
    assert f"is linked to {ANTONIO}" in searched.err
    assert "Pedro Whitlock" in command("kb", "missing").out


def test_the_demo_keeps_out_of_the_users_store(command):
    command("build", *INPUT, "--no-analysis")
    ran = command("demo", "--no-serve")
    assert ran.status == 1
    assert "holds your own data" in ran.err


def test_help_loads_no_heavy_library():
    heavy = {"torch", "spacy", "numpy", "pandas", "duckdb", "rdflib", "transformers"}
    script = "import sys, detente.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "typer" in loaded
    assert heavy.isdisjoint(loaded)
