import gzip
import json
import tarfile

from detente.extraction.beliefs.model import BeliefModel
from detente.extraction.beliefs.training.__main__ import train_linear_models
from detente.extraction.beliefs.training.corpora import read_polnear, read_uds
from detente.extraction.beliefs.training.tagger import train_tagger
from tests.beliefs.finding import SETTINGS

BRAT = """T1\tSource 0 5\tSmith
T2\tCue 6 10\tsaid
T3\tContent 11 13;14 18\the left
E1\tAttribution:T2 Content:T3 Cue:T2 Source:T1
"""
RATED = {
    "text": "He did n't go , but left .",
    "targets": [{"span1": [3, 4], "label": -3.0}, {"span1": [6, 7], "label": 3.0}],
}
CHAT = {
    "edus": [{"speaker": speaker, "text": "hello ?"} for speaker in "abc"],
    "relations": [{"x": 0, "y": 1}, {"x": 0, "y": 2}],
}


def write_data(folder):
    (sets := folder / "beliefs").mkdir()
    with tarfile.open(sets / "polnear_train.tar.gz", "w:gz") as archive:
        for name, content in {"post_a.txt": "Smith said he left.", "post_a_1.ann": BRAT}.items():
            (folder / name).write_text(content)
            archive.add(folder / name, name)
    (sets / "uds_train.jsonl.gz").write_bytes(gzip.compress(json.dumps(RATED).encode()))
    (sets / "molweni_dev.json").write_text(json.dumps([CHAT]))
    return folder


def test_the_sets_are_read_with_their_offsets(tmp_path):
    data = write_data(tmp_path)
    ((_, text, [(source, cue, content)]),) = read_polnear(data, "train")
    assert [span.of(text) for span in (source, cue, *content)] == ["Smith", "said", "he", "left"]
    ((text, ratings),) = read_uds(data, "train")
    assert text == "He didn't go, but left."
    assert {span.of(text): rating for span, rating in ratings.items()} == {"go": -3, "left": 3}


def test_training_lowers_the_loss_and_writes_a_folder_that_loads(tmp_path):
    data, out, lines = write_data(tmp_path), tmp_path / "out", []
    train_linear_models(data, out, settings=SETTINGS)
    train_tagger(data, out, settings=SETTINGS, report=lines.append)
    losses = [float(line.split()[-1]) for line in lines]
    assert losses[-1] < losses[0]
    names = {BeliefModel("adapter", folder=f, settings=SETTINGS).name for f in (out, None)}
    assert len(names) == 2
