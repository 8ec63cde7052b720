import datetime
import itertools
import json
from urllib.parse import parse_qsl, urlsplit

import httpx
import pytest

from detente.errors import InputError, ServiceError
from detente.news.arquivo import MOST_RESULTS, Arquivo
from detente.news.reading import read_news
from detente.settings import Settings
from tests.kb.loopback import Reply, serving

FIRST, LAST = datetime.date(2010, 1, 1), datetime.date(2012, 12, 31)
PAGES = {"Ana Lobo": 1_000, "Bruno Sá": 3}


class Archive:
    """A stand-in for the search, and the clock by which it is paced."""

    def __init__(self):
        self.now, self.times, self.failing = 1_000.0, [], {}

    def time(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds

    def answer(self, request):
        asked = dict(parse_qsl(urlsplit(request.path).query))
        name = asked["q"].strip('"')
        self.times.append(self.now)
        if failure := next(self.failing.get(name, iter(())), None):
            return failure
        stamps = (f"{FIRST + datetime.timedelta(n):%Y%m%d}120000" for n in range(PAGES[name]))
        items = [
            {
                "title": f"{name} {stamp}",
                "linkToArchive": f"https://arquivo.pt/wayback/{stamp}/http://{asked['siteSearch']}/a",
            }
            for stamp in stamps
            if asked["from"] <= stamp <= asked["to"]
        ][:MOST_RESULTS]
        page = items[int(asked["offset"]) :][: min(int(asked["maxItems"]), 200)]
        return Reply(json.dumps({"response_items": page, "next_page": "more"}).encode())

    def collect(self, out):
        with serving(self.answer) as address, httpx.Client() as session:
            settings = Settings(arquivo_api=address)
            arquivo = Arquivo(session, settings=settings, progress=print, clock=self)
            return arquivo.collect(list(PAGES), ["diario.example"], FIRST, LAST, out)


def test_every_page_is_found_once_at_a_safe_pace(tmp_path):
    archive, out = Archive(), tmp_path / "news.jsonl"
    archive.failing["Bruno Sá"] = iter([Reply(status=429, headers=(("Retry-After", "30"),))])
    assert archive.collect(out) == 1_003
    articles = [row.article for row in read_news(out, lang="pt", settings=Settings())]
    assert len({each.id for each in articles}) == 1_003
    assert {(each.outlet, each.date_is_capture) for each in articles} == {("diario.example", True)}
    gaps = [later - earlier for earlier, later in itertools.pairwise(archive.times)]
    assert (min(gaps), max(gaps)) == (0.5, 30)


def test_a_stopped_search_resumes_to_the_same_file(tmp_path):
    archive, whole, out = Archive(), tmp_path / "whole.jsonl", tmp_path / "news.jsonl"
    archive.collect(whole)
    archive.failing["Bruno Sá"] = iter([Reply(status=403)])
    with pytest.raises(ServiceError, match="HTTP 403"):
        archive.collect(out)
    with out.open("ab") as news, (tmp_path / "news.jsonl.searched").open("ab") as journal:
        news.write(b'{"title": "cut off')
        journal.write(b'\n["Bruno')
    assert (archive.collect(out), archive.collect(out)) == (3, 0)
    assert out.read_bytes() == whole.read_bytes()


def test_a_file_of_other_news_is_left_alone(tmp_path):
    (out := tmp_path / "news.jsonl").write_text("{}\n")
    with pytest.raises(InputError, match="name another file"):
        Archive().collect(out)
    assert out.read_text() == "{}\n"
