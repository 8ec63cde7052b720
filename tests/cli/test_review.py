from pathlib import Path

from detente.pipeline.adapting import own_examples
from detente.settings import DEFAULT_STORE
from tests.kb.records import write_lines
from tests.republic import NORLAND, RECORDS, write_news


def test_a_verdict_goes_from_the_sheet_to_the_graph_and_to_training(command):
    news = write_news(Path("news.jsonl"), ["Norland condemns Sudavia", "Whitlock slams Petrenko"])
    command("build", news, "--kb", write_lines(Path("kb.jsonl"), RECORDS))
    assert "Wrote 2 stances" in command("review").err
    sheet = Path("review.csv")
    filled = sheet.read_text().replace("\n,Norland", "\nreversed,Norland")
    sheet.write_text(filled.replace("\n,Helen", "\nperhaps,Helen"))

    ran = command("review", "--read", "--author", "Ana Lobo")
    assert (ran.status, "applied: 1" in ran.err, "'perhaps' is no" in ran.err) == (1, True, True)
    assert "true" in command("query", f"ASK {{ ?who dt:opposes wd:{NORLAND} }}").out
    assert "true" in command("query", "ASK { ?fit a dt:Analysis }").out
    (example,) = own_examples([], DEFAULT_STORE)["en"]
    assert (example.target.name, example.qid("ent2")) == ("ENT2_OPPOSES_ENT1", NORLAND)
