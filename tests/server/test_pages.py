import html
import re
from collections import deque

import pytest
from hypothesis import given
from hypothesis import strategies as st

from detente.kb.statements import Time
from detente.queries.library import named_queries
from tests.analysis.world import ESTMARK, NORLAND, SUDIA
from tests.graph import samples
from tests.queries.valley import ANA, BLUE, BRUNO, CARLA, FIRST, GIL, HUGO, RED, RIVERS, SECOND
from tests.server.hostile import FORMULA, MARKUP
from tests.server.reading import columns, links, table

VIEWS = {"", "actor", "group", "lists", "network", "news", "pair", "positions", "query"}


def crawl(client, each=12):
    """Follows links from the front page, to some of each kind of address."""
    waiting, kinds, pages = deque(["./"]), {}, {}
    while waiting:
        address = waiting.popleft()
        kind = re.sub(r"(?<!csv)=[^&]*", "", address)
        if address not in pages and kinds.setdefault(kind, 0) < (each if "&" not in kind else 2):
            kinds[kind] += 1
            pages[address] = reply = client.get(address)
            waiting.extend(sorted(links(reply.text)))
    return pages


@pytest.mark.parametrize("site", ["parties", "nations", "hostile"])
def test_no_link_is_broken(request, site):
    pages = crawl(request.getfixturevalue(site))
    assert {address.partition("?")[0].strip("./") for address in pages} >= VIEWS - {"group"}
    broken = {a: r.status_code for a, r in pages.items() if not r.is_success and "example" not in a}
    assert broken == {}


@pytest.mark.parametrize("actor", [ANA, BRUNO, BLUE])
def test_every_count_leads_to_that_many_sentences(parties, actor):
    pages = [f"actor?id={actor}&until=2016-06", f"pair?a={actor}&b={RED}", f"network?party={BLUE}"]
    text = "".join(parties.get(page).text for page in pages).replace("&amp;", "&")
    counts = re.findall(r'href="(news[^"]*)">(?:<strong>)?(?:<span[^>]*>.</span>)?(\d+)<', text)
    assert len(counts) > 15
    for address, count in set(counts):
        assert parties.get(address).text.count("<blockquote") == int(count), address


@pytest.mark.parametrize("period", [{}, {"since": "2014-07", "until": "2015"}])
def test_the_pages_count_as_the_named_queries_do(parties, period):
    def api(name, **options):
        return parties.get(f"api/{name}", params=options | period).json()["rows"]

    for panel, query in (("support-received", "supporters"), ("opposition-received", "opponents")):
        shown = columns(table(parties, "actor", panel, id=ANA, **period), "source stances")
        assert shown == [(row["source"], str(row["stances"])) for row in api(query, target=ANA)]
    for row in api("party-totals"):
        selection = {name: row[name] for name in ("source_party", "polarity", "target_party")}
        assert len(table(parties, "news", "stances", **selection, **period)) == row["stances"]


@pytest.mark.parametrize(
    ("filters", "dates"),
    [
        ({"source": BRUNO, "source_party": BLUE}, ["2012-12-31", "2012-05-01"]),
        ({"source": CARLA, "office": RIVERS}, ["2012-02-01"]),
        ({"government": SECOND, "among": 1}, ["2014-07-20", "2014-07-01"]),
        ({"government": FIRST}, ["2012-12-31", "2012-05-01", "2012-02-01"]),
    ],
)
def test_party_government_and_office_are_as_on_the_day(parties, filters, dates):
    assert [row["date"] for row in table(parties, "news", "stances", **filters)] == dates


def test_the_network_leaves_out_light_pairs(parties):
    rows = table(parties, "network", "network", weight=3)
    expected = [(ANA, BRUNO, "2", "2"), (ANA, CARLA, "0", "3")]
    assert columns(rows, "first second support opposition") == expected


def test_a_sentence_comes_with_its_date_link_and_confidence(parties):
    page = parties.get(f"news?source={BRUNO}&since=2014-07-20").text
    for part in ("Captured 2014-07-20", "confidence 90%", 'href="https://news.example/', "A model"):
        assert part in page


def test_hearsay_is_listed_apart_with_its_reporter(parties):
    page = parties.get("pair", params={"a": HUGO, "b": ANA}).text
    assert "<blockquote" not in page
    (address,) = (each for each in links(page) if "hearsay" in each)
    assert "on the word of <bdi>&lt;b&gt;an aide" in parties.get(address).text
    assert "Asserted by the article" in parties.get("news", params={"source": BRUNO}).text


def test_a_pair_has_the_results_of_every_model(nations):
    def panel(name, names):
        return columns(table(nations, "pair", name, a=SUDIA, b=NORLAND), names)

    assert panel("sentiment", "month sentiment uncertainty")[-1] == ("2016-03", "-3", "0.5")
    assert set(panel("turning-points", "month")) == {("2016-03",)}
    assert ("2016-03", "meet, host", "0.25") in panel("relations", "period relation share")
    assert panel("context-words", "word") == [("tariff",), ("border",)]
    assert ("2016-03", "0.9") in panel("events-a-on-b", "period share")
    assert {("Post",), ("Daily",)} == set(panel("outlets", "outlet"))
    assert "no evidence" in nations.get(f"pair?a={SUDIA}&b={ESTMARK}").text


def test_a_month_of_sentiment_leads_to_all_its_passages(nations):
    month = {"source": SUDIA, "target": NORLAND, "since": "2016-03", "until": "2016-03"}
    assert len(table(nations, "passages", "passages", **month)) == 5
    found = table(nations, "passages", "passages", word="AGAIN", **month)
    assert columns(found, "evidence confidence") == [("Norland meets Sudia again", "")]


def test_passages_are_chosen_by_their_own_day(nations):
    days = {"source": SUDIA, "since": "2016-01-06", "until": "2016-03-02"}
    found = table(nations, "passages", "passages", **days)
    assert columns(found, "date") == [("2016-03-02",), ("2016-02-01",), ("2016-01-06",)]


def test_only_a_best_and_precise_year_of_birth_is_shown(visiting, tmp_path):
    entity, fact, time = samples.entity, samples.fact, samples.time
    kb = samples.knowledge_base(
        entity(
            ANA, "Ana", fact("P569", time("1960"), rank="preferred"), fact("P569", time("1965"))
        ),
        entity(GIL, "Gil", fact("P569", Time(2000, precision=7))),
    )
    with visiting(store=samples.write_store(tmp_path, kb=kb)) as client:
        assert "born 1960" in client.get(f"actor?id={ANA}").text
        assert "born" not in client.get(f"actor?id={GIL}").text


def test_a_name_that_fits_several_is_asked_about(parties):
    page = parties.get("pair", params={"a": "Bruno Sa", "b": "Lobo"}).text
    assert {f"pair?a=Bruno+Sa&b={qid}" for qid in (ANA, GIL)} <= links(page)


@pytest.mark.parametrize(
    ("address", "status", "words"),
    [
        ("no/such/page", 404, "No page has this address"),
        ("actor?id=Q1", 404, "nobody with the id Q1"),
        (f"actor?id={ANA}&since=yesterday", 400, "must be a year, month or day"),
        (f"actor?id={ANA}&since=2016&until=2015", 400, "ends before it starts"),
        (f"actor?id={ANA}&since=2030", 200, "No stances since 2030"),
        (f"actor?id={HUGO}", 200, "No stances yet"),
        (f"pair?a={ANA}&b={ANA}", 400, "two different actors"),
        (f"pair?a={ANA}&b={HUGO}", 200, "No stances between them"),
        ("search?q=zzz", 200, "Nobody here is called"),
        ("network?weight=99", 200, "No pair fits"),
        ("positions", 200, "No positions yet"),
        ("query?query=ASK {", 400, "not valid SPARQL"),
    ],
)
def test_empty_and_wrong_views_explain_themselves(parties, address, status, words):
    reply = parties.get(address)
    assert (reply.status_code, words in reply.text) == (status, True)


def test_an_empty_store_has_every_view(visiting, tmp_path):
    with visiting(store=samples.write_store(tmp_path)) as client:
        assert "No stances yet" in client.get("").text
        addresses = [*VIEWS - {"actor", "group"}, f"actor?id={samples.ANA}", "search?q=ana"]
        assert {client.get(address).status_code for address in addresses} == {200}


NAMES = "id a b q source target party office since until weight page period polarity word csv"
VALUES = [SUDIA, NORLAND, "Sudia", "2016", "2016-3", "0000", "9999-12-31", "-1", "\0", "²", "' > }"]


@given(
    st.sampled_from(sorted({*VIEWS, "passages", "search"})),
    st.dictionaries(st.sampled_from(NAMES.split()), st.sampled_from(VALUES), max_size=4),
)
def test_no_parameters_crash_a_page(nations, view, params):
    usual = {"id": SUDIA, "a": SUDIA, "b": NORLAND, "source": SUDIA}
    assert nations.get(view, params=usual | params).status_code in (200, 400, 404)


@pytest.mark.parametrize("query", named_queries(), ids=lambda query: query.name)
def test_each_example_in_the_editor_runs(parties, query):
    page = parties.get("query", params={"example": query.name}).text
    sparql = html.unescape(re.search(r"<textarea[^>]*>(.*)</textarea>", page, re.DOTALL)[1])
    assert query.summary in sparql
    assert 'id="results">' in parties.post("query", data={"query": sparql}).text


def test_other_peoples_text_stays_text(hostile):
    pages = crawl(hostile).values()
    for reply in pages:
        if "html" in reply.headers["content-type"]:
            assert "<b id" not in reply.text
            assert 'href="javascript' not in reply.text
            assert "script-src 'self';" in reply.headers["content-security-policy"]
    rows = table(hostile, "news", "stances")
    assert {row["evidence"] for row in rows} == {MARKUP, f"'{FORMULA}\r\nnext"}
    assert f"'{FORMULA}" in {row["source_label"] for row in rows}
    names = hostile.get("query", params={"query": "SELECT ?n { [] dt:name ?n }", "download": "csv"})
    assert f"\n'{FORMULA}\r" in names.text
