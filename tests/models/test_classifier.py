import copy
from dataclasses import replace

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from detente.errors import InputError
from detente.extraction.training.own_labels import bundled_patterns
from detente.extraction.training.pruning import prune
from detente.models.adapter import BASES, Adapter
from detente.models.blocks import load_narrowing
from detente.models.encoding import Context, Encoder
from detente.models.hub import fetch_base_model
from detente.models.network import PairNetwork, finished_network
from detente.models.runtime import PairClassifier, compiled_folder
from detente.records import LANGUAGES
from detente.settings import Settings

SETTINGS = Settings.from_environment()
CONTEXTS = [context for lang in LANGUAGES for context, _ in bundled_patterns(lang)][::15]


@pytest.fixture(scope="module")
def classifier():
    return PairClassifier(Adapter.from_disk(), settings=SETTINGS)


@pytest.fixture(scope="module")
def encoder():
    return Encoder(compiled_folder(Adapter.from_disk(), settings=SETTINGS))


@pytest.fixture(scope="module")
def alone(classifier):
    return {context: classifier.predict([context])[0] for context in CONTEXTS}


@settings(max_examples=10)
@given(batch=st.lists(st.sampled_from(CONTEXTS), min_size=2, max_size=30))
def test_scores_do_not_depend_on_the_batch(classifier, alone, batch):
    np.testing.assert_array_equal(classifier.predict(batch), [alone[context] for context in batch])


def test_the_compiled_model_agrees_with_pytorch(encoder, alone):
    adapter = Adapter.from_disk()
    network = PairNetwork(fetch_base_model(adapter.base, settings=SETTINGS))
    network.from_disk(adapter.weights)
    network.eval()
    with torch.inference_mode():
        logits = [
            network(torch.tensor([ids]), torch.tensor([slots]))
            for ids, slots in encoder.encode(CONTEXTS)
        ]
    # This network is neither pruned nor in int8.
    gaps = np.abs(torch.cat(logits).softmax(1).numpy() - list(alone.values())).max(axis=1)
    assert gaps.mean() < 0.04


def test_the_path_for_a_gpu_gives_the_same_answers_whatever_the_batch(alone):
    on_device = PairClassifier(Adapter.from_disk(), settings=replace(SETTINGS, device="cpu:0"))
    alike = [Context("", f" {verb} ", "") for verb in ("backs", "attacks", "meets")]
    together = on_device.predict([*alike, *CONTEXTS[:3]])
    np.testing.assert_array_equal(on_device.predict(alike[1:2]), together[1:2])
    np.testing.assert_allclose(together[3:], [alone[each] for each in CONTEXTS[:3]], atol=0.08)


def test_no_tensor_of_the_network_stays_behind_on_the_processor():
    adapter = Adapter.from_disk()
    network = finished_network(fetch_base_model(adapter.base, settings=SETTINGS), adapter.folder)
    ids, slots = (torch.tensor([part], device="meta") for part in ([5, 0, 6, 0, 7], [1, 3]))
    assert network.to("meta")(ids, slots).shape == (1, 5)


def test_a_device_that_is_not_there_is_named():
    with pytest.raises(InputError, match=r"cuda:99.*DETENTE_DEVICE"):
        PairClassifier(Adapter.from_disk(), settings=replace(SETTINGS, device="cuda:99"))


def test_pruning_halves_the_work_and_keeps_the_answers(encoder, tmp_path):
    adapter = Adapter.from_disk()
    network = PairNetwork(fetch_base_model(adapter.base, settings=SETTINGS))
    network.from_disk(adapter.weights)
    network.merge()
    del network.encoder.encoder.layer[:-1]  # One layer shows it in a tenth of the time.
    pairs = [pair for pair in encoder.encode(CONTEXTS) if len(pair.ids) < 12]
    whole = copy.deepcopy(network).eval()
    prune(network, pairs, tmp_path / "pruning")
    narrow = copy.deepcopy(whole)
    load_narrowing(tmp_path / "pruning", narrow.encoder)
    sizes = [sum(p.numel() for p in n.encoder.encoder.parameters()) for n in (narrow, whole)]
    assert sizes[0] < 0.7 * sizes[1]
    for ids, slots in pairs:
        inputs = torch.tensor([ids]), torch.tensor([slots])
        torch.testing.assert_close(narrow(*inputs), whole(*inputs), atol=0.1, rtol=0)


@given(parts=st.tuples(*[st.text(max_size=400)] * 3))
def test_any_text_encodes_to_a_bounded_length_with_both_slots(encoder, parts):
    ((ids, (first, second)),) = encoder.encode([Context(*parts)])
    assert 0 < first < second < len(ids) - 1 < 80


def test_a_special_token_in_a_headline_is_text(encoder):
    ((ids, _),) = encoder.encode([Context("", " [SEP] ", "")])
    assert ids.count(ids[-1]) == 1


@pytest.mark.parametrize("name", BASES)
def test_a_bundled_adapter_is_small_calibrated_and_on_the_model_card(name):
    adapter = Adapter.from_disk(name)
    assert adapter.weights.stat().st_size <= 15_000_000
    assert set(adapter.calibrations) == set(LANGUAGES)
    assert BASES[name] == adapter.base
    assert adapter.base in (adapter.folder.parent / "README.md").read_text()


def test_a_folder_that_holds_no_adapter_is_refused(tmp_path):
    with pytest.raises(InputError, match="holds no adapter"):
        Adapter.from_disk(tmp_path)
