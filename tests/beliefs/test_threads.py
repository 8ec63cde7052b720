import datetime
from dataclasses import replace
from xml.sax.saxutils import escape, quoteattr, unescape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from detente.errors import InputError
from detente.private_states import Span
from tests.beliefs.finding import ERE, SETTINGS, THREAD, about, read_threads, states_of

BOMB = """<?xml version="1.0"?>
<!DOCTYPE doc [<!ENTITY a "ha"><!ENTITY b "&a;&a;&a;&a;"><!ENTITY c "&b;&b;&b;&b;">]>
<doc><post author="x">&c;</post></doc>"""


@pytest.fixture(scope="module")
def write(tmp_path_factory):
    def write(content, name="t.xml", encoding="utf-8"):
        path = tmp_path_factory.mktemp("xml") / name
        path.write_bytes(content.encode(encoding))
        return path

    return write


@pytest.fixture(scope="module")
def states():
    return states_of(*read_threads(THREAD))


def test_quoted_words_go_to_their_own_author(states):
    assert about(states, "bribed") == ["otter: ROB", "otter > José: CB"]
    assert about(states, "shocked") == ["otter: CB"]


def test_an_unsigned_quote_is_traced_to_the_post_that_it_answers(states):
    assert about(states, "cancelled") == ["heron: CB", "pike: ROB", "pike > heron: CB"]
    places = {(s.provenance.post, s.provenance.reply_to, s.provenance.date.day) for s in states}
    assert places == {("p1", None, 9), ("p2", "p1", 10), ("p3", "p1", 11)}


def test_words_that_two_people_wrote_are_credited_to_neither(write):
    said = "The mayor sold the land."
    posts = f'<post author="a">{said}</post><post author="b">{said}</post>'
    path = write(f'{posts}<post author="c"><quote>{said}</quote></post>')
    assert about(states_of(*read_threads(path)), "sold")[-1] == "c > unnamed: CB"


def test_quotes_nest(write):
    inner = '<quote orig_author="c">The mayor resigned.</quote>'
    path = write(f'<post author="a"><quote orig_author="b">{inner}</quote></post>')
    expected = ["a: ROB", "a > b: ROB", "a > b > c: CB"]
    assert about(states_of(*read_threads(path)), "resigned") == expected


def test_a_wrapped_line_is_one_sentence(states):
    assert about(states, "Helen Whitlock") == ["pike: positive"]


def test_newswire_has_an_unnamed_author(write):
    path = write("<DOC id='n1'><DATE>2019</DATE><TEXT><P>The mayor\nresigned.</P></TEXT></DOC>")
    (document,) = read_threads(path)
    assert (document.name, document.text) == ("n1", "The mayor resigned.\n")
    assert about(states_of(document), "resigned") == ["author: CB"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_thread_reads_alike_as_windows_saves_it(write, encoding):
    path = write(THREAD.read_text().replace("\n", "\r\n"), encoding=encoding)
    (saved,), (original,) = read_threads(path), read_threads(THREAD)
    assert saved.article == original.article
    assert saved.article.date == datetime.date(2019, 3, 9)


@given(st.lists(st.text("ab&<>\"'é🙂]", min_size=1), min_size=1, max_size=5))
def test_offsets_lead_from_the_text_to_the_file_and_back(write, words):
    raw = f"<post author={quoteattr(words[0])}>\n{'  '.join(map(escape, words))}</post>"
    (document,) = read_threads(write(raw))
    assert document.turns[0].voices[0].text == words[0]
    assert document.text.split() == words
    start = 0
    for word in words:
        span = Span(start, start + len(word))
        assert unescape(document.in_file(span).of(raw)) == word
        assert document.in_text(document.in_file(span)) == span
        start = span.end + 1


def test_rich_ere_gives_the_targets_and_the_sources_ids():
    states = states_of(*read_threads(ERE, THREAD))
    assert {(s.source.ere_id, s.value, s.target.ere_id) for s in states} == {
        ("m-1", "ROB", "em-1"),
        ("m-2", "CB", "em-1"),
        ("m-1", "ROB", "relm-1"),
        ("m-2", "CB", "relm-1"),
        ("m-1", "CB", "em-2"),
        ("m-1", "negative", "m-3"),
    }


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        ('<post author="a">\nfish & chips</post>', r"t.xml, line 2: .*malformed.*&amp;"),
        ('<doc><post author="a">cut sho', "malformed"),
        (BOMB, "line 2: it has an entity of its own, 'a'"),
        ('<!DOCTYPE d [<!ENTITY e SYSTEM "other.txt">]><post>&e;</post>', "entity of its own"),
        ('<!DOCTYPE d SYSTEM "d.dtd"><post>&e;</post>', "entity of its own"),
        ("<post>" + "<quote>" * 10_000, "nested more than 100 deep.*DETENTE_MAX_XML_DEPTH"),
        (f"<post>{'a' * 2**20}</post>", "more than 1 MB.*DETENTE_MAX_XML_MB"),
        ("<committed_belief_doc><text>x</text></committed_belief_doc>", "is BeSt XML"),
        ("<recipe>Boil it.</recipe>", "no text in a <post>"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_xml_is_refused_with_its_cause(write, content, complaint):
    with pytest.raises(InputError, match=complaint):
        read_threads(write(content), settings=replace(SETTINGS, max_xml_mb=1))


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ('doc_id="dam"', 'doc_id="weir"', "annotates 'weir', which is not among the files"),
        (">bribed<", ">bought<", "puts 'bought' at offset .* has 'bribed'"),
        ('length="5"', 'length="five"', "m-1 needs a whole offset and length"),
        ('entity_mention_id="m-4"', "", "relm-1 has no trigger or argument"),
    ],
)
def test_annotations_that_do_not_fit_are_refused(write, old, new, complaint):
    with pytest.raises(InputError, match=complaint):
        read_threads(THREAD, write(ERE.read_text().replace(old, new)))
