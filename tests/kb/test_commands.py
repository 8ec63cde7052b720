import pytest
import typer
from typer.testing import CliRunner

from detente.cli import kb as commands
from detente.errors import InputError
from detente.pipeline.knowledge import stored_knowledge
from tests.kb.records import item, small_world, write_dump, write_lines


@pytest.fixture
def store(tmp_path):
    return tmp_path / "store"


@pytest.fixture
def run(store):
    app = typer.Typer()
    app.command()(commands.add)
    app.command()(commands.fetch)

    def invoke(*arguments):
        words = [*map(str, arguments), "--store", str(store)]
        result = CliRunner().invoke(app, words, catch_exceptions=False)
        assert (result.exit_code, result.stdout) == (0, "")
        return result.stderr

    return invoke


def test_add_creates_a_store_and_later_corrects_it(run, store, tmp_path):
    assert "party 4" in run("add", write_lines(tmp_path / "kb.jsonl", small_world()))
    fix = write_lines(tmp_path / "fix.jsonl", [item("Q100", P102="Q201")])
    assert "1 (person 1)" in run("add", fix)
    ana = stored_knowledge(store)["Q100"]
    assert (ana.label(), ana.items("P102")) == ("Ana Member", ("Q201",))


def test_add_selects_from_a_dump(run, store, tmp_path):
    dump = write_dump(tmp_path / "dump.json", small_world())
    run("add", dump, "--country", "PT", "--ids", "Q104, Q105")
    kb = stored_knowledge(store)
    assert {"Q100", "Q104", "Q105"} <= kb.keys()
    assert "Q121" not in kb


def test_a_file_without_actors_creates_no_store(run, store, tmp_path):
    with pytest.raises(InputError, match="no person"):
        run("add", write_lines(tmp_path / "labels.jsonl", [item("Q1", "Lisbon")]))
    assert not store.exists()


def test_fetch(run, store, wikidata):
    wikidata.put(*small_world())
    run("fetch", "--ids", "Q100", "--contact", "https://example.org/desk")
    assert stored_knowledge(store)["Q200"].label() == "Rose Party"
    assert "(https://example.org/desk)" in wikidata.requests[0].agent


def test_fetch_needs_a_selection(run, wikidata):
    with pytest.raises(InputError, match="--country"):
        run("fetch")
    assert not wikidata.requests
