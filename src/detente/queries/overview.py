"""One row for each stance of a snapshot, held in memory.

Oxigraph needs a second to add up 100,000 stances. So the library's queries run once for each
snapshot, and a page only picks rows and counts them. A number and the list of sentences behind
it come from the same `select`, and cannot disagree.
"""

from collections.abc import Mapping
from functools import reduce
from operator import and_, or_

import pandas as pd

from detente.graph.querying import QueryRunner
from detente.queries.directory import Directory
from detente.queries.frames import read_frame
from detente.queries.options import plain_term

Selection = Mapping[str, str]
"""Options as the named queries have them, by QID. `both_ways` also takes the two sides swapped,
and `hearsay` takes only the stances that are otherwise left out."""

SIDES = ("source", "target")
GROUPS = ("party", "government", "office")
"""Further options: one side was in it on the day of the news; with `among`, both were."""


class Overview:
    def __init__(self, runner: QueryRunner) -> None:
        stored = _read_stances(runner)
        self.stances = stored[stored["hearsay"] == ""].reset_index(drop=True)
        """Those that count, newest first."""
        self._hearsay = stored[stored["hearsay"] != ""].reset_index(drop=True)
        self.roles = read_frame(runner, "pages/roles")
        """Each membership of a party, term in a government and term of office."""
        self.camps = read_frame(runner, "camp-members", numbers=["lineage"])
        self.positions = read_frame(runner, "positions", numbers=["x", "y"])
        self.changes = read_frame(
            runner, "pages/changes", numbers=["change", "passages", "sentiment_before", "sentiment"]
        )
        self.counts = count_by_actor(self.stances)
        self.roles["is_in_news"] = self.roles["actor"].isin(self.counts.index)
        counts = dict(zip(self.counts.index, self.counts.tolist(), strict=True))
        self.directory = Directory(runner, counts)

    def select(self, selection: Selection) -> pd.DataFrame:
        stances = self._hearsay if "hearsay" in selection else self.stances
        kept = _between(stances, selection, SIDES)
        if "both_ways" in selection:
            kept |= _between(stances, selection, SIDES[::-1])
        if polarity := selection.get("polarity"):
            plain_term("polarity", polarity)
            kept &= stances["polarity"] == polarity.strip().lower()
        if since := selection.get("since"):
            kept &= stances["date"] >= plain_term("since", since).value
        if until := selection.get("until"):
            kept &= stances["date"].between("0", plain_term("until", until).value)
        stances = stances[kept]
        for kind in GROUPS:
            if group := selection.get(kind):
                sides = [self._is_in(stances, side, kind, group) for side in SIDES]
                stances = stances[reduce(and_ if "among" in selection else or_, sides)]
        return stances

    def _is_in(self, stances: pd.DataFrame, side: str, kind: str, group: str) -> "pd.Series[bool]":
        if kind == "party":
            return stances[f"{side}_party"] == group
        terms = self.roles[(self.roles["kind"] == kind) & (self.roles["group"] == group)]
        terms = terms[terms["since"] + terms["until"] != ""]
        dated = stances.loc[stances["date"] != "", [side, "date"]].reset_index()
        joined = dated.merge(terms[["actor", "since", "until"]], left_on=side, right_on="actor")
        holds = joined["date"].between(joined["since"], joined["until"].replace("", "9999"))
        return pd.Series(stances.index.isin(joined["index"][holds]), stances.index)


def count_by_actor(stances: pd.DataFrame) -> "pd.Series[int]":
    """How many of the stances each actor gives or gets, most first."""
    actors: pd.Series[str] = pd.concat(
        [stances["source"], stances["target"][stances["target"] != stances["source"]]]
    )
    return actors.value_counts()


def _read_stances(runner: QueryRunner) -> pd.DataFrame:
    stances = read_frame(runner, "pages/stances")
    for side in SIDES:
        parties = read_frame(runner, "pages/stance_parties", side=side)
        party_of = parties.drop_duplicates("stance").set_index("stance")["party"]
        stances[f"{side}_party"] = party_of.reindex(stances["stance"]).fillna("").array
    stances["year"], stances["month"] = stances["date"].str[:4], stances["date"].str[:7]
    stances["support"] = stances["polarity"] == "support"
    stances["opposition"] = ~stances["support"]
    return stances.sort_values(["date", "stance"], ascending=False, ignore_index=True)


def _between(
    stances: pd.DataFrame, selection: Selection, sides: tuple[str, ...]
) -> "pd.Series[bool]":
    kept = pd.Series(True, stances.index)
    for asked, side in zip(SIDES, sides, strict=True):
        for suffix in ("", "_party"):
            if qid := selection.get(asked + suffix):
                kept &= stances[side + suffix] == qid
    return kept
