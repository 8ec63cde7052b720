import gzip
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from detente.analysis.observations import TooLittleDataError
from detente.analysis.syntax import parser
from detente.analysis.syntax.parsing import Parsed, parse
from detente.analysis.syntax.wording import reword
from detente.models.verbs.lexicon import antonyms, verb_vectors
from detente.settings import Settings
from tests.analysis.samples import observation

SETTINGS = Settings.from_environment()


def marked(text, lang="en", **fields):
    """An observation of the two names in square brackets."""
    before, source, between, target, after = text.replace("]", "[").split("[")
    start = len(before + source + between)
    return observation(
        text=before + source + between + target + after,
        lang=lang,
        source_span=(len(before), len(before + source)),
        target_span=(start, start + len(target)),
        **fields,
    )


def read(*observations, cache=None):
    return parse(observations, settings=SETTINGS, cache=cache, least_passages=1)


@pytest.mark.parametrize(
    ("text", "lang", "predicates", "path", "is_reversed"),
    [
        ("[Xi] met with [Abe] on Monday.", "en", ["meet"], "meet with", False),
        ("[U.S.] Slaps High Tariffs on [Chinese] Panels", "en", ["slap"], "slap tariff on", False),
        ("[Israel] attacks [Syria]", "en", ["attack"], "attack", False),
        ("[Iran] was condemned by [the United States].", "en", ["condemn"], "condemn", True),
        ("The president of [Mali] visited [Chad].", "en", ["visit"], "visit", False),
        ("[Iran] threatened to sue [Iraq].", "en", ["sue"], "threaten to sue", False),
        ("[Iran] says it will sue [Iraq].", "en", ["sue"], "sue", False),
        ("[Iran] said that [Iraq] lied.", "en", [], "say that", False),
        ("[Iran] lifted the ban on [Iraq].", "en", ["lift"], "lift ban on", False),
        ("[Iran] is willing to help [Iraq].", "en", [], "be willing to help", False),
        ("[Iran] did not accept [Iraq]'s offer.", "en", ["reject"], "not accept", False),
        ("[Iran] did not visit [Iraq].", "en", [], "not visit", False),
        ("[Iran] and [Iraq] signed a treaty.", "en", ["sign"], None, False),
        ("[Iran] and [Iraq] disagreed.", "en", [], None, False),
        ("[Seguro] critica [Portas]", "pt", ["criticar"], "criticar", False),
        ("[Rio] foi elogiado por [Costa]", "pt", ["elogiar"], "elogiar", True),
        ("[Rio] condecorado por [Costa]", "pt", ["condecorar"], "condecorar", True),
        ("[Rio] reuniu-se com [Costa]", "pt", ["reunir"], "reunir com", False),
        (
            "[Rio] não aceita a proposta de [Costa]",
            "pt",
            ["rejeitar"],
            "não aceitar proposta de",
            False,
        ),
    ],
)
def test_predicates_and_path(text, lang, predicates, path, is_reversed):
    [parsed] = read(marked(text, lang))
    assert list(parsed.predicates) == predicates
    assert (parsed.path and parsed.path.text, parsed.is_reversed) == (path, is_reversed)


def test_nouns_hold_a_third_actor_but_not_the_pair_or_titles():
    text = "President [Obama] warned [Putin] about the weapons in Syria."
    third = "President [Obama] warned Putin about the weapons in [Syria]."
    first, second = read(marked(text, passage="one"), marked(third, passage="one", target="Q3"))
    assert set(first.nouns) == {"weapon", "Syria"}
    assert set(second.nouns) == {"weapon", "Putin"}


@given(st.text(max_size=40), st.sets(st.integers(0, 40), max_size=6), st.sampled_from(["en", "pt"]))
def test_any_wording_keeps_a_name_for_each_span(text, cuts, lang):
    edges = sorted(cut for cut in cuts if cut <= len(text))
    spans = list(zip(edges[::2], edges[1::2], strict=False))
    wording = reword(text, spans, lang)
    assert len(wording.names) == len(wording.gaps) - 1 == len(spans)
    assert all(name in wording.text for name in wording.names)


def test_overlapping_names_give_no_path():
    [parsed] = read(observation(says="visited the", source_span=(0, 2), target_span=(1, 2)))
    assert parsed.path is None


def test_a_refit_parses_only_new_passages_and_forgets_removed_ones(tmp_path, monkeypatch):
    cache, texts = tmp_path / "parses.jsonl.gz", []
    kept, removed, added = (observation(says=verb) for verb in ("visited", "bombed", "thanked"))
    first = read(kept, removed, cache=cache)
    parse_chunk = parser._parse_chunk
    monkeypatch.setattr(
        parser, "_parse_chunk", lambda chunk, **k: texts.extend(chunk) or parse_chunk(chunk, **k)
    )
    assert read(kept, added, cache=cache)[0] == first[0]
    assert ["thanked" in text for text in texts] == [True]
    assert b"bombed" not in gzip.decompress(cache.read_bytes())


@pytest.mark.parametrize("damage", [lambda whole: whole[:-20], lambda whole: b"junk"])
def test_a_damaged_cache_is_made_again(tmp_path, damage):
    cache, passage = tmp_path / "parses.jsonl.gz", observation(says="visited")
    clean = read(passage, cache=cache)
    cache.write_bytes(damage(cache.read_bytes()))
    assert read(passage, cache=cache) == clean
    assert b"visited" in gzip.decompress(cache.read_bytes())


def test_workers_give_what_one_process_does(monkeypatch):
    passages = [observation(says=verb, rest="on Monday") for verb in ("visited", "sued", "met")]
    alone = read(*passages)
    monkeypatch.setattr(parser, "_CHUNK", 1)
    monkeypatch.setattr(parser, "_CHUNKS_FOR_A_WORKER", 1)
    assert read(*passages) == alone


def test_a_language_with_too_few_passages_is_not_parsed():
    passages = [observation(says="visited"), observation(says="sued"), observation(lang="pt")]
    *english, portuguese = parse(passages, settings=SETTINGS, least_passages=2)
    assert all(each.path for each in english)
    assert portuguese == Parsed()
    with pytest.raises(TooLittleDataError, match=r"1,000 passages in one language.* 2\."):
        parse(passages, settings=SETTINGS)


def test_the_models_can_be_imported_without_the_heavy_libraries():
    code = (
        "import sys, detente.analysis.larn.fitting, detente.analysis.events.fitting\n"
        "sys.exit(' '.join({'torch', 'spacy', 'sklearn'} & set(sys.modules)) or None)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize(
    ("lang", "verbs"),
    [("en", ["reject", "refuse", "agree"]), ("pt", ["criticar", "repudiar", "elogiar"])],
)
def test_a_verb_is_nearer_its_synonym_than_its_opposite(lang, verbs):
    verb, synonym, opposite = verb_vectors(verbs, lang)
    assert verb @ opposite < verb @ synonym < 0.99


@pytest.mark.parametrize("lang", ["en", "pt"])
def test_every_antonym_is_a_known_verb(lang):
    assert set(antonyms(lang).values()) - {""} < set(antonyms(lang))
