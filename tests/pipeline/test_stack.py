"""Real news through the real models, with the alias index on a real search server."""

import itertools
import json
import re
import shlex
from dataclasses import replace
from pathlib import Path

import httpx
from pyoxigraph import RdfFormat, parse
from typer.testing import CliRunner
from xopen import xopen

from detente.cli import app
from detente.graph.vocabulary import DT, WD
from detente.kb.base import KnowledgeBase
from detente.linking.census import Census
from detente.news.cleaning import make_article
from detente.pipeline.extractor import Extractor
from detente.pipeline.options import Options

PAGE = Path(__file__).parents[2] / "docs" / "elasticsearch.md"
SERVER_IN_THE_DOCS = "http://localhost:9200"


def searches(server):
    """How many look-ups the server has answered."""
    reply = httpx.get(f"{server}/_nodes/stats/indices/search", trust_env=False).json()
    return sum(node["indices"]["search"]["query_total"] for node in reply["nodes"].values())


def test_the_recipe_in_the_docs_goes_the_whole_way(
    shared_data, search_server, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    Path("portugal.jsonl.gz").symlink_to(shared_data / "kb" / "portugal.jsonl.gz")
    with xopen(shared_data / "news" / "pt_politics_1994-2022.jsonl.gz", "rb") as news:
        Path("news.jsonl").write_bytes(b"".join(itertools.islice(news, 0, None, 150)))
    recipe = re.search(r"```sh\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)[1]
    assert SERVER_IN_THE_DOCS in recipe
    before, printed = searches(search_server), {}
    for line in recipe.replace(SERVER_IN_THE_DOCS, search_server).splitlines():
        program, *arguments = shlex.split(line, comments=True)
        ran = CliRunner().invoke(app, arguments, catch_exceptions=False)
        assert (program, ran.exit_code) == ("detente", 0)
        printed[arguments[0]] = ran.stdout

    assert searches(search_server) > before
    dump = list(parse(path="graph.ttl", format=RdfFormat.TURTLE))
    [model] = (triple.object.value for triple in dump if triple.predicate == DT.model)
    assert "distilbert" in model
    dumped = {(t.subject, t.object) for t in dump if t.predicate == DT.opposes}
    answered = re.findall(r"\((Q\d+)\) .* \((Q\d+)\)$", printed["query"], re.MULTILINE)
    assert {(WD[who], WD[whom]) for who, whom in answered} == dumped
    assert len(dumped) >= 10


def test_both_back_ends_link_the_labelled_headlines_alike(shared_data, search_server):
    with xopen(shared_data / "stance" / "politiquices_v1.jsonl", "rb") as file:
        rows = list(map(json.loads, file))
    articles = [make_article(title=row["title"], date=row["date"], lang="pt") for row in rows]
    kb = KnowledgeBase.from_files([shared_data / "kb" / "portugal.jsonl.gz"])

    def link(index):
        setup = Options(index=index).setup(kb)
        sightings = Extractor(setup).survey(articles).sightings
        census = Census((who, articles[place].date, 1) for place, who in sightings)
        linked = Extractor(replace(setup, census=census)).link(articles)
        return [mention for found in linked for _, mentions in found for mention in mentions]

    before = searches(search_server)
    embedded = link(None)
    assert searches(search_server) == before
    assert link(search_server) == embedded
    assert searches(search_server) > before
    assert sum(mention.id is not None for mention in embedded) > 1.5 * len(articles)
