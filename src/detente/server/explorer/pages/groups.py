"""People listed by party, government and office."""

import pandas as pd
from starlette.exceptions import HTTPException

from detente.queries.overview import GROUPS
from detente.server.explorer.visit import Page, Panel, Visit


def view_lists(visit: Visit) -> Page:
    groups = groups_in_the_news(visit)
    groups["people_href"] = "group?id=" + groups["group"]
    counts = visit.overview.counts.rename_axis("actor").rename("stances").reset_index()
    panels = {kind: Panel(groups[groups["kind"] == kind].drop(columns="kind")) for kind in GROUPS}
    return Page("lists.html", panels=panels | {"actors": Panel(_with_news_links(counts))})


def view_members(visit: Visit) -> Page:
    roles, qid = visit.overview.roles, visit.item("id")
    members = roles[roles["group"] == qid]
    if members.empty:
        raise HTTPException(404, f"This graph has nobody in a party, government or office {qid}.")
    kind = members["kind"].iloc[0]
    table = members[["actor", *(["office"] if kind == "government" else []), "since", "until"]]
    table = table.assign(stances=table["actor"].map(visit.overview.counts).fillna(0).astype(int))
    table = table.sort_values(["stances", "actor", "since"], ascending=[False, True, True])
    table = table.drop(columns=[end for end in ("since", "until") if (table[end] == "").all()])
    context = {"group": visit.directory[qid], "kind": kind, "people": table["actor"].nunique()}
    return Page("group.html", context, {"members": Panel(_with_news_links(table))})


def groups_in_the_news(visit: Visit) -> pd.DataFrame:
    """Each group with how many of its people have a stance, most first."""
    roles = visit.overview.roles
    named = roles.loc[roles["is_in_news"], ["kind", "group", "actor"]].drop_duplicates()
    counts = named.groupby(["kind", "group"]).size().rename("people").reset_index()
    return counts.sort_values("people", ascending=False, kind="stable")


def _with_news_links(table: pd.DataFrame) -> pd.DataFrame:
    return table.assign(stances_href="news?both_ways=1&source=" + table["actor"])
