"""Made-up entities in Wikidata's JSON."""

import json
import re


def snak(pid, value):
    """A QID, a date such as "2011-06-00", a (text, language) pair, a string, or a snak type."""
    if value in ("somevalue", "novalue"):
        return {"snaktype": value, "property": pid}
    if isinstance(value, tuple):
        kind, content = "monolingualtext", {"text": value[0], "language": value[1]}
    elif re.fullmatch(r"Q\d+", value):
        kind, content = "wikibase-entityid", {"numeric-id": int(value[1:]), "id": value}
    elif re.fullmatch(r"\d{4}-\d\d-\d\d", value):
        precision = 11 - value.count("-00")
        kind, content = "time", {"time": f"+{value}T00:00:00Z", "precision": precision}
    else:
        kind, content = "string", value
    return {"snaktype": "value", "property": pid, "datavalue": {"value": content, "type": kind}}


def fact(value, *, rank="normal", **qualifiers):
    return {"value": value, "rank": rank, "qualifiers": qualifiers}


def item(qid, label=None, *, aliases=(), revision=None, lang="en", **properties):
    """Each property is a value, a `fact`, or a list of them."""
    record = {"type": "item", "id": qid, "claims": {}}
    if label:
        record["labels"] = {lang: {"language": lang, "value": label}}
    if aliases:
        record["aliases"] = {lang: [{"language": lang, "value": alias} for alias in aliases]}
    if revision:
        record["lastrevid"] = revision
    for pid, values in properties.items():
        for number, value in enumerate(values if isinstance(values, list) else [values]):
            stated = value if isinstance(value, dict) else fact(value)
            record["claims"].setdefault(pid, []).append(
                {
                    "id": f"{qid}${pid}-{number}",
                    "mainsnak": snak(pid, stated["value"]),
                    "rank": stated["rank"],
                    "qualifiers": {q: [snak(q, v)] for q, v in stated["qualifiers"].items()},
                }
            )
    return record


def person(qid, label, **others):
    return item(qid, label, P31="Q5", **others)


def write_lines(path, records):
    path.write_text("".join(f"{json.dumps(record)}\n" for record in records))
    return path


def write_dump(path, records):
    lines = (json.dumps(record, separators=(",", ":")) for record in records)
    path.write_text("[\n" + ",\n".join(lines) + "\n]\n")
    return path


def small_world():
    """Two countries, with someone for each rule of selection and someone who just misses it."""
    politician = {"P27": "Q45", "P106": "Q82955"}
    return [
        item("Q5", "human"),
        item("Q45", "Portugal", aliases=["Lusitania"], P31="Q3624078", P297="PT", P298="PRT",
             P6=[fact("Q108", P582="2011-06-21"), fact("Q109", rank="preferred")], P36="Q400"),
        item("Q29", "Spain", aliases=["Lusitania"], P31="Q6256", P297="ES", P35="Q120",
             P1313="Q302"),
        item("Q28", "Old Kingdom", P31=["Q3624078", "Q3024240"], P35="Q122"),
        item("Q27", "Former Union", P31="Q3624078", P576="1991-00-00"),
        item("Q458", "European Union", P31="Q999", P488="Q123"),
        item("Q200", "Rose Party", P31="Q7278", P17="Q45"),
        item("Q201", "Memberless Party", P31="Q7278", P17="Q45"),
        item("Q202", "Spanish Party", P31="Q7278", P17="Q29"),
        item("Q203", "Other Spanish Party", P31="Q7278", P17="Q29"),
        item("Q300", "Minister of Fish", P31="Q4164871", P1001="Q45"),
        item("Q301", "First Cabinet", P31="Q640506", P571="2005-03-12"),
        item("Q302", "Prime Minister of Spain", P31="Q4164871", P17="Q29"),
        item("Q400", "Lisbon", P31="Q515", P17="Q45", P6="Q124"),
        item("Q401", "School of Fish", P31="Q43229"),
        person("Q100", "Ana Member", P102="Q200", P26="Q110", P69="Q401"),
        person("Q101", "Bruno Former", P102=["Q200", fact("Q202", rank="preferred")]),
        person("Q102", "Carla Minister", P39=fact("Q300", P580="2005-03-12", P5054="Q301")),
        person("Q103", "Duarte Young", **politician, P569="1936-00-00"),
        person("Q104", "Elsa Old", **politician, P569="1935-12-31"),
        person("Q105", "Filipe Singer", P27="Q45", P106="Q177220", P569="1970-01-01"),
        person("Q106", "Gil Deprecated", P102=fact("Q200", rank="deprecated")),
        person("Q107", "Helena Undated", **politician, P569="somevalue"),
        person("Q108", "Ivo Past Leader"),
        person("Q109", "Joana Leader"),
        person("Q110", "Luís Spouse", P22="Q111"),
        person("Q111", "Mário In-Law"),
        item("Q112", "Fictional Member", P31="Q15632617", P102="Q200"),
        person("Q120", "Spanish King"),
        person("Q121", "Spanish Premier", P39="Q302", P102="Q203"),
        person("Q122", "Old King"),
        person("Q123", "Union Chair"),
        person("Q124", "City Mayor"),
    ]  # fmt: skip
