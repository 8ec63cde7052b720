"""Short ways to read a sample and to say what was found in it."""

import functools
from pathlib import Path

import pytest

from detente.extraction.beliefs.model import BeliefModel
from detente.models.adapter import Adapter
from detente.news.documents import Document
from detente.news.sources import Source
from detente.news.threads.gathering import Threads
from detente.pipeline.extractor import Extractor, Setup
from detente.settings import Settings
from tests.republic import KB, story

THREAD = Path(__file__).with_name("samples") / "thread.xml"
ERE = THREAD.with_name("thread.rich_ere.xml")
SETTINGS = Settings.from_environment()


@functools.cache
def model(method):
    return BeliefModel(method, settings=SETTINGS)


@functools.cache
def _extractor():
    return Extractor(Setup(kb=KB, adapter=Adapter.from_disk(), settings=SETTINGS))


def read_threads(*paths, settings=SETTINGS):
    threads = Threads(lang="en", settings=settings, warn=pytest.fail)
    for path in paths:
        assert threads.take(Source(path.name, str(path), path))
    return [document for _, document in threads.documents()]


def states_of(document, method="adapter"):
    found = _extractor().extract([document.article], everywhere=True)
    return model(method).find([document], found)[0]


def states_in(text, method="adapter", lang="en"):
    return states_of(Document.from_article(story("News", text=text, lang=lang)), method)


def about(states, trigger):
    """Each state about a word, as in "author > Aides: CB not"."""
    return [
        " > ".join(voice.text for voice in (*state.via, state.source))
        + f": {state.value}{' not' * state.is_negated}"
        for state in states
        if state.target.trigger == trigger
    ]
