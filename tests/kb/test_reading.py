import gzip
import json

import pytest
from xopen import xopen

from detente.errors import InputError
from detente.kb import reading
from detente.kb.base import KnowledgeBase
from tests.kb.records import item, person, small_world, write_lines

RECORDS = small_world()
LINES = [json.dumps(record, ensure_ascii=False) for record in RECORDS]
REPLY = {"entities": {record["id"]: record for record in RECORDS} | {"Q9": {"missing": ""}}}
SHAPES = {
    "lines": "\n".join(LINES),
    "windows": "\ufeff" + "\r\n\r\n".join(LINES) + "\r\n",
    "dump": "[\n" + ",\n".join([*LINES, '{"type": "property", "id": "P31"}']) + "\n]\n",
    "array": json.dumps(RECORDS),
    "tight array": "[" + ",\n".join(LINES) + "]",
    "indented array": json.dumps(RECORDS, indent=2),
    "reply": json.dumps(REPLY),
    "indented reply": json.dumps(REPLY, indent=2),
}


@pytest.mark.parametrize("text", SHAPES.values(), ids=SHAPES)
def test_every_shape_of_file_reads_alike(tmp_path, text):
    (tmp_path / "kb.json").write_bytes(text.encode())
    assert KnowledgeBase.from_files([tmp_path / "kb.json"]) == KnowledgeBase.from_records(RECORDS)


@pytest.mark.parametrize("extension", ["gz", "bz2", "xz", "zst"])
def test_a_compressed_file_is_read_whole_or_refused(tmp_path, extension):
    path = tmp_path / f"kb.jsonl.{extension}"
    with xopen(path, "wt", threads=0) as file:
        file.write(SHAPES["lines"])
    assert len(KnowledgeBase.from_files([path])) == len(RECORDS)
    path.write_bytes(path.read_bytes()[:-30])
    with pytest.raises(InputError, match="cut short or damaged"):
        KnowledgeBase.from_files([path])


def _with_claim(**changes):
    record = person("Q1", "Ana")
    record["claims"]["P31"][0] |= changes
    return json.dumps(record).encode()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "holds no entities"),
        (b"[\n]", "holds no entities"),
        (b"id,name\nQ1,Ana\n", "line 1: this is not valid JSON"),
        (f"{LINES[1]}\n\n{LINES[2][:40]}".encode(), "line 3: this is not valid JSON"),
        (b'\n{\n\n"id": Q1\n}', "line 4: this is not valid JSON"),
        (f"[\n{LINES[1]},\n".encode(), "lacks its closing"),
        (LINES[1].encode("utf-16"), "not UTF-8"),
        (b'{"title": "Costa critica Rio"}', "line 1: this is not a Wikidata item"),
        (b"[1, 2]", "not a Wikidata entity"),
        (b'{"id": "Q1", "labels": {"en": "Ana"}}', "Q1 is not in Wikidata's entity format"),
        (_with_claim(rank="best"), "Q1 is not in Wikidata's entity format"),
        (_with_claim(id="Q1$a> <b"), "is not an id"),
        (json.dumps(item("Q1", "Lisbon", P31="Q515")).encode(), "no person, party, country"),
    ],
)
def test_a_bad_file_gives_one_sentence_that_names_it(tmp_path, content, message):
    (tmp_path / "kb.json").write_bytes(content)
    with pytest.raises(InputError, match=message) as caught:
        KnowledgeBase.from_files([tmp_path / "kb.json"])
    assert "kb.json" in str(caught.value)
    assert "\n" not in str(caught.value)


def test_what_is_not_a_file(tmp_path):
    with pytest.raises(InputError, match="No such file"):
        KnowledgeBase.from_files([tmp_path / "absent.jsonl"])
    with pytest.raises(InputError, match="Is a directory"):
        KnowledgeBase.from_files([tmp_path])


def test_a_whole_dump_is_refused_unread(tmp_path):
    with (tmp_path / "dump.json").open("wb") as file:
        file.truncate(reading.MAX_WHOLE_FILE_BYTES + 1)
    with pytest.raises(InputError, match="--country"):
        KnowledgeBase.from_files([tmp_path / "dump.json"])


def test_real_entities_survive_the_disk(shared_data, tmp_path):
    samples = (shared_data / "kb" / "wikidata-samples").glob("*.json*")
    kb = KnowledgeBase.from_files(path for path in samples if "Q21974469" not in path.name)
    kb.to_disk(tmp_path / "kb.jsonl.gz")
    again = KnowledgeBase.from_disk(tmp_path / "kb.jsonl.gz")
    assert len(again) > 100
    assert (again, again.digest) == (kb, kb.digest)
    assert [type(s.value) for e in again.values() for s in e.statements] == [
        type(s.value) for e in kb.values() for s in e.statements
    ]


def test_a_failed_write_keeps_the_old_file(tmp_path):
    path = tmp_path / "kb.jsonl.gz"
    KnowledgeBase.from_records(RECORDS).to_disk(path)
    unwritable = KnowledgeBase.from_records([*RECORDS, person("Q999", "\ud800")])
    with pytest.raises(TypeError):
        unwritable.to_disk(path)
    assert len(gzip.decompress(path.read_bytes()).splitlines()) == len(RECORDS)
    assert list(tmp_path.iterdir()) == [path]


def test_a_file_of_labels_may_come_with_one_of_actors(tmp_path):
    labels = write_lines(tmp_path / "labels.jsonl", [item("Q1", "Ana Costa", lang="pt")])
    actors = write_lines(tmp_path / "actors.jsonl", [person("Q1", "Ana")])
    assert KnowledgeBase.from_files([labels, actors])["Q1"].names == ("Ana", "Ana Costa")
