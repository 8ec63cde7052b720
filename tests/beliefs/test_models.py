import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.beliefs import attribution, factuality, replies
from detente.extraction.beliefs.communities import community_profiles
from detente.extraction.beliefs.names import Names
from detente.extraction.beliefs.replies import link_replies
from detente.extraction.beliefs.training.corpora import read_molweni, read_polnear, read_uds
from detente.extraction.beliefs.training.lessons import parse_articles, parse_texts, rated_events
from detente.extraction.beliefs.training.linear import fit_bayes, fit_replies
from detente.models.hub import TAGGER_BASE, fetch_base_model
from detente.models.linear import LinearModel
from detente.models.tagging.windows import Windower
from detente.private_states import Attribution, Span
from tests.beliefs.finding import SETTINGS, model


def test_the_tagger_finds_attributions(shared_data):
    articles = read_polnear(shared_data, "dev")[:3]
    parsed = parse_articles(articles, settings=SETTINGS)
    found = [attribution.attributions_in(each, model("adapter").reader("en")) for each in parsed]
    wanted = [article.attributions for article in articles]
    assert attribution.score(found, wanted, attribution.overlaps)[2] > 0.7


def test_the_tagger_rates_events(shared_data):
    (occurrences, _), wanted = rated_events(read_uds(shared_data, "dev")[:80], settings=SETTINGS)
    found = factuality.ratings_by(model("adapter").reader("en"), occurrences)
    assert np.corrcoef(found, wanted)[0, 1] > 0.75


def test_learnt_replies_beat_the_previous_message(shared_data):
    chats = read_molweni(shared_data, "dev")
    fitted, scored = fit_replies(chats[:150]), chats[-50:]
    found = [link_replies(chat.messages, fitted) for chat in scored]
    baseline = list(map(replies.previous_message, scored))
    assert replies.score(found, scored)[2] > replies.score(baseline, scored)[2] + 0.05


def test_an_attribution_is_matched_once_and_only_with_its_source():
    wanted = Attribution(Span(0, 5), Span(6, 10), (Span(11, 30),))
    found = [wanted, wanted, wanted._replace(source=None), wanted._replace(source=Span(40, 45))]
    assert attribution.score([found], [[wanted]], attribution.overlaps) == (0.25, 1, 0.4)
    assert attribution.score([found[2:]], [[wanted]], attribution.overlaps) == (0, 0, 0)


def test_naive_bayes_survives_the_disk_and_ignores_what_it_never_saw(tmp_path):
    fit_bayes([["said"], ["said", "ran"], ["ran"], ["ran"]], [True, True, False, False]).to_disk(
        tmp_path / "model"
    )
    said, ran, unseen = LinearModel.from_disk(tmp_path / "model").log_odds(
        [["said"], ["ran"], ["x"]]
    )
    assert said > unseen == 0 > ran


def test_unconnected_documents_form_separate_communities():
    texts = ["Smith resigned. Smith apologised.", "Jones swam. Jones swam."]
    occurrences = [
        (paragraph, candidate)
        for (paragraph,) in parse_texts(texts, settings=SETTINGS)
        for candidate in Names(paragraph).candidates()
    ]
    profiles = community_profiles(occurrences)
    assert "resign" in profiles[0]
    assert ["swim" in profile for profile in profiles] == [False, False, True, True]


@pytest.fixture(scope="module")
def windower():
    return Windower(fetch_base_model(TAGGER_BASE, settings=SETTINGS))


@given(st.lists(st.sampled_from(["word ", "Ends here. ", "\n", "[SEP]", "go " * 90]), max_size=9))
def test_windows_are_short_and_leave_out_no_word(windower, parts):
    text = "".join(parts)
    windows = list(windower.windows(text))
    assert all(len(window.ids) == len(window.spans) <= 162 for window in windows)
    read = {offset for window in windows for span in window.spans for offset in range(*span)}
    assert read >= {offset for offset, character in enumerate(text) if not character.isspace()}
