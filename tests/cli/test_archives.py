"""`detente arquivo` and `detente remove`, as they are typed."""

from tests.kb.loopback import serving
from tests.kb.records import person, write_lines
from tests.news.test_arquivo import Archive


def test_an_archives_titles_are_collected_built_and_removed(command, tmp_path, monkeypatch):
    kb = write_lines(tmp_path / "kb.jsonl", [person("Q1", "Bruno Sá")])
    with serving(Archive().answer) as address:
        monkeypatch.setenv("DETENTE_ARQUIVO_API", address)
        period = "--since", 2010, "--until", 2012
        assert command("arquivo", "a.jsonl", "--site", "d.example", *period, "--kb", kb).status == 0
    assert command("build", "a.jsonl", "--kb", kb, "--no-analysis").status == 0
    assert command("remove").out.split() == ["3", str(tmp_path / "a.jsonl")]
    assert "Rows removed: 3" in command("remove", "d.example").err
    assert command("remove").out == ""
    assert command("remove", "a.jsonl").status == 1
