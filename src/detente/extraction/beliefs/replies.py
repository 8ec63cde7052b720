"""Which earlier message each message answers."""

from collections.abc import Collection, Iterator, Sequence
from enum import StrEnum

from detente.extraction.beliefs.acts import REACH, Message, dialogue_acts, likeness, words_of
from detente.models.linear import Features, LinearModel


class Evidence(StrEnum):
    """The groups of features, beside distance."""

    SPEAKERS = "who speaks when"
    ACTS = "dialogue acts"
    WORDS = "shared and opening words"


def link_replies(
    messages: Sequence[Message],
    model: LinearModel,
    evidence: Collection[Evidence] = tuple(Evidence),
) -> dict[int, int]:
    """For each message but the first, the number of the one that it most likely answers."""
    return {
        reply: reply - 1 - int(model.log_odds(rows).argmax())
        for reply, rows in enumerate(describe_links(messages, evidence))
        if rows
    }


def describe_links(
    messages: Sequence[Message], evidence: Collection[Evidence] = tuple(Evidence)
) -> Iterator[list[Features]]:
    """For each message, the features of its link to each earlier one, nearest first."""
    acts, words = dialogue_acts(messages), [words_of(message.text) for message in messages]
    for reply, message in enumerate(messages):
        rows: list[Features] = []
        for earlier in range(reply - 1, max(-1, reply - 1 - REACH), -1):
            distance = min(reply - earlier, 5)
            row = []
            if Evidence.SPEAKERS in evidence:
                row += _turn_taking(messages, reply, earlier)
            if Evidence.ACTS in evidence:
                row += acts[earlier].features("earlier ") + acts[reply].features()
                row.append(f"is likest={acts[reply].likest == reply - earlier}")
                row.append(f"asking={acts[earlier].questions > 0},{acts[reply].questions > 0}")
            if Evidence.WORDS in evidence:
                row.append(f"likeness={min(4, round(20 * likeness(words[reply], words[earlier])))}")
                row.append(f"opening={''.join(message.text.lower().split()[:1])}")
                row.append(f"earlier length={len(words[earlier]).bit_length()}")
            is_own = Evidence.SPEAKERS in evidence and messages[earlier].author == message.author
            crossed = (f"{feature} {distance == 1} {is_own}" for feature in row)
            rows.append([f"distance={distance}", *row, *crossed])
        yield rows


def _turn_taking(messages: Sequence[Message], reply: int, earlier: int) -> list[str]:
    replier, writer = messages[reply].author, messages[earlier].author
    between = [message.author for message in messages[earlier + 1 : reply]]
    before = [message.author for message in messages[max(0, earlier - REACH) : earlier]]
    return [
        f"own={replier == writer}",
        f"since={replier in between},{writer in between},{min(2, len(set(between)))}",
        f"followed replier={before[-1:] == [replier]},{replier in between}",
        f"is newcomer={replier not in (*before, writer, *between)},{not before}",
        f"names writer={writer.lower() in messages[reply].text.lower()}",
        f"names replier={replier.lower() in messages[earlier].text.lower()}",
    ]
