import csv
import json
import shutil
from pathlib import Path

import pytest
import torch
from transformers import AutoConfig, AutoModel

from detente.models.adapter import BASES, DEFAULT, Adapter
from detente.models.hub import fetch_base_model
from detente.models.spacy_pipelines import pipeline_location
from detente.records import LANGUAGES
from detente.settings import Settings
from tests.kb.records import write_lines
from tests.republic import MARTA, RECORDS, RUI


def row(wording, label=None):
    names = {"ent1": "Marta Teles", "ent2": "Barreto Lemos"}
    ids = {"ent1_id": MARTA, "ent2_id": RUI, "date": "2019-03-09"}
    return {"title": wording.format(*names.values()), "label": label, **names, **ids}


PORTUGUESE = [
    row("{0} acusa {1} de mentir", "ent1_opposes_ent2"),
    row("{0} elogia {1}", "ent1_supports_ent2"),
    row("{1} elogia {0}", "ent2_supports_ent1"),
    row("{0} criticada por {1}", "ent2_opposes_ent1"),
    row("{0} recebe {1} na segunda-feira", "other"),
]


def predictions():
    return [json.loads(line)["label"] for line in Path("out.jsonl").read_text().splitlines()]


def test_evaluate_stance_scores_a_file_and_labels_each_row(command):
    file = write_lines(Path("rows.jsonl"), PORTUGUESE)
    ran = command("evaluate", "stance", file, "--predictions", "out.jsonl")
    assert predictions() == [each["label"] for each in PORTUGUESE]
    assert "stance type, macro-F1: 1.000" in ran.out


def test_predictions_do_not_depend_on_the_labels_given(command):
    wrong = [each | {"label": "ent1_opposes_ent2"} for each in PORTUGUESE]
    odd = [row("{0} elogia {1}"), row("Ninguém é nomeado aqui", "mutual_opposition")]
    file = write_lines(Path("rows.jsonl"), wrong + odd)
    ran = command("evaluate", "stance", file, "--predictions", "out.jsonl")
    assert predictions() == [*(each["label"] for each in PORTUGUESE), "ent1_supports_ent2", "other"]
    assert "stance type, macro-F1: 0." in ran.out


def test_predictions_never_overwrite_the_labels(command):
    file = write_lines(Path("rows.jsonl"), PORTUGUESE)
    assert command("evaluate", "stance", file, "--predictions", "./rows.jsonl").status == 1
    assert len(json.loads(file.read_text().splitlines()[0])) > 1


def test_a_row_without_names_is_reported_by_line(command):
    file = write_lines(Path("rows.jsonl"), [PORTUGUESE[0], {"title": "No names"}])
    assert "rows.jsonl, line 2" in command("evaluate", "stance", file).err


def test_evaluate_pipeline_counts_wrong_links_and_edges(command):
    mislabelled = row("{0} ataca {1} outra vez", "ent1_opposes_ent2") | {"ent2_id": "Q1"}
    file = write_lines(Path("rows.jsonl"), [*PORTUGUESE[:4], mislabelled])
    ran = command("evaluate", "pipeline", file, "--kb", write_lines(Path("kb.jsonl"), RECORDS))
    assert "mentions linked rightly: 0.900" in ran.out
    assert "stored stances, precision: 0.800" in ran.out


@pytest.fixture
def _small_base(tmp_path, monkeypatch):
    """The base's design and tokenizer at a size that trains in seconds, in a cache of its own."""
    settings, folder = Settings.from_environment(), tmp_path / "base"
    real = fetch_base_model(BASES[DEFAULT], settings=settings)
    torch.manual_seed(0)
    shape = {"num_hidden_layers": 1, "hidden_size": 24, "intermediate_size": 24}
    AutoModel.from_config(AutoConfig.from_pretrained(real, **shape)).save_pretrained(folder)
    for file in real.glob("tokenizer*"):
        shutil.copyfile(file, folder / file.name)
    monkeypatch.setenv("DETENTE_BASE_MODEL", str(folder))
    monkeypatch.setenv("DETENTE_CACHE", str(tmp_path / "cache"))
    for lang in LANGUAGES:
        location = pipeline_location(lang, settings=settings)
        monkeypatch.setenv(f"DETENTE_SPACY_{lang.upper()}", location)


@pytest.mark.usefixtures("_small_base")
def test_train_learns_calibrates_and_resumes(command):
    # The opposite of what the bundled model and patterns say, so that only training explains it.
    taught = [
        row("{0} adora muito {1}", "ent1_opposes_ent2"),
        row("{0} nunca viu {1} por lá", "ent1_supports_ent2"),
    ]
    noisy = [*taught * 9, taught[0] | {"label": "other"}]
    Path("data/stance").mkdir(parents=True)
    for name in ("politiquices_v1", "politiquices_extra", "park_train", "park_valid"):
        write_lines(Path(f"data/stance/{name}.jsonl"), noisy * 20)

    first = command("train", "--data", "data", "--out", "first")
    assert (first.status, "epoch 2/2" in first.err) == (0, True)
    assert set(Adapter.from_disk(Path("first")).calibrations) == set(LANGUAGES)
    file = write_lines(Path("rows.jsonl"), taught)
    command(
        "evaluate", "stance", file, "--model", "first", "--lang", "pt", "--predictions", "out.jsonl"
    )
    assert predictions() == [each["label"] for each in taught]

    assert "epoch" not in command("train", "--data", "data", "--out", "second").err
    assert Adapter.from_disk(Path("second")).digest == Adapter.from_disk(Path("first")).digest


def test_train_adapts_the_bundled_model_to_a_sheet_of_own_rows(command):
    slang = "{0} leva tremoços até {1}"
    rows = [
        row(f"{slang} na feira {n}", "ent1_supports_ent2") | {"date": f"2019-03-{n % 28 + 1:02}"}
        for n in range(60)
    ]
    with Path("own.csv").open("w", encoding="cp1252", newline="") as file:
        sheet = csv.DictWriter(file, list(rows[0]), delimiter=";")
        sheet.writeheader()
        sheet.writerows(rows)
    assert "held-out rows in pt" in command("train", "--rows", "own.csv", "--out", "own").err
    assert f"Marta Teles,{MARTA},2019-03-01" in Path("own/learnt-aliases.csv").read_text()

    file = write_lines(Path("rows.jsonl"), [row(slang), *PORTUGUESE])
    kept = [each["label"] for each in PORTUGUESE]
    for model, is_learnt in (("minilm", False), ("own", True)):
        command("evaluate", "stance", file, "--model", model, "--predictions", "out.jsonl")
        assert (predictions()[0] == "ent1_supports_ent2", predictions()[1:]) == (is_learnt, kept)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (PORTUGUESE, "needs 40 rows"),
        ([*PORTUGUESE, row("{0} vê {1}", "against")], "line 6: the label 'against'"),
    ],
)
def test_rows_that_cannot_be_trained_on_are_refused(command, rows, message):
    ran = command("train", "--rows", write_lines(Path("own.jsonl"), rows))
    assert (ran.status, message in ran.err) == (1, True)
