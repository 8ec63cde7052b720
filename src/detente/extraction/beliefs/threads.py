"""A thread's structure: whose words an unsigned quote holds, and which post answers which."""

from collections import defaultdict
from dataclasses import replace

from detente.extraction.beliefs.acts import Message
from detente.extraction.beliefs.replies import link_replies
from detente.models.linear import LinearModel
from detente.news.documents import Document, Turn
from detente.private_states import UNNAMED
from detente.text import name_key

# Anyone may have written a shorter quote, such as "I agree".
_FEWEST_TRACED_WORDS = 4
_TURNS_SEARCHED = 500


def trace_thread(document: Document, model: LinearModel) -> tuple[Document, dict[str, str]]:
    """The thread with its quotes credited, and for each post the id of the one that it answers."""
    own_words: list[tuple[Turn, str]] = []
    quoted: dict[str, str] = {}
    turns = []
    for turn in document.turns:
        words = name_key(turn.span.of(document.text))
        if turn.post and len(turn.voices) == 1:
            own_words.append((turn, f" {words} "))
        elif turn.post and (origin := _origin(turn, words, own_words[-_TURNS_SEARCHED:])):
            if len(turn.voices) == 2 and origin.post:
                quoted.setdefault(turn.post.id, origin.post.id)
            if turn.voices[-1] == UNNAMED:
                turn = turn._replace(voices=(*turn.voices[:-1], origin.voices[0]))
        turns.append(turn)
    return replace(document, turns=tuple(turns)), _likely_replies(document, model) | quoted


def _origin(quote: Turn, words: str, earlier: list[tuple[Turn, str]]) -> Turn | None:
    """The earlier turn that holds the quoted words, if only one author wrote them."""
    if len(words.split()) < _FEWEST_TRACED_WORDS:
        return None
    credited = quote.voices[-1]
    found = [
        turn
        for turn, own in earlier
        if turn.post != quote.post and f" {words} " in own
        if credited == UNNAMED or credited.text == turn.voices[0].text
    ]
    return found[-1] if len({turn.voices[0].text for turn in found}) == 1 else None


def _likely_replies(document: Document, model: LinearModel) -> dict[str, str]:
    texts = defaultdict(list)
    for turn in document.turns:
        if turn.post:
            texts[turn.post].append(turn.span.of(document.text) if len(turn.voices) == 1 else "")
    posts = list(texts)
    links = link_replies(
        [Message(post.author.text, " ".join(texts[post])) for post in posts], model
    )
    return {posts[reply].id: posts[earlier].id for reply, earlier in links.items()}
