"""Times bases and Dataview queries on a generated vault, and checks them against its files."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from statistics import median

from timed_server import Json, TimedServer

TURNS = 21
SINCE = date(2022, 1, 1)
TODAY = date(2027, 1, 1)

QUERY_ROWS = {
    "base filter": "A base on the commonest tag and two properties, sorted",
    "base formula": "A base sorted by a formula over every note",
    "dataview filter": "Dataview on the commonest tag and two properties, sorted",
    "dataview formula": "Dataview sorted by a formula over every note",
}
# In ripgrep scans.
QUERY_GOALS = {row: 0.2 if row.endswith("filter") else 1.0 for row in QUERY_ROWS}

BASE_FILTER = """
filters:
  and:
    - file.hasTag("{tag}")
    - status != "done"
    - created >= date("{since}")
views:
  - type: table
    name: Open
    order: [file.name, created, status]
    sort: [{{property: created, direction: DESC}}]
"""
BASE_FORMULA = """
filters: file.ext == "md"
formulas:
  score: if(status == "active", 2, 1) * (today().year - created.year) * 100 + created.day
views:
  - type: table
    name: Scores
    order: [file.name, formula.score]
    sort: [{property: formula.score, direction: DESC}]
"""
DATAVIEW_FILTER = """
TABLE created, status FROM #{tag}
WHERE status != "done" AND created >= date({since}) SORT created DESC
"""
SCORE = 'choice(status = "active", 2, 1) * (date(today).year - created.year) * 100 + created.day'


@dataclass
class Facts:
    status: str
    created: date
    tags: set[str]

    @property
    def score(self) -> int:
        years = TODAY.year - self.created.year
        return (2 if self.status == "active" else 1) * years * 100 + self.created.day


def read_facts(note: Path) -> Facts:
    _, head, body = note.read_text().split("---\n", 2)
    values = dict(re.findall(r"^(\w+):(.*(?:\n  - .*)*)", head, re.MULTILINE))
    tags = re.findall(r"[\w/]+", values["tags"]) + re.findall(r" #([a-z/]+) ", body)
    created = date.fromisoformat(values["created"].strip())
    return Facts(values["status"].split()[0], created, {tag.split("/")[0] for tag in tags})


def measure_queries(server: TimedServer, vault: Path) -> dict[str, float]:
    """In each query the second cell is the key by which the rows are sorted."""
    notes = [read_facts(note) for note in vault.rglob("*.md")]
    tag = Counter(tag for note in notes for tag in note.tags).most_common(1)[0][0]
    tagged = (note for note in notes if tag in note.tags and note.status != "done")
    days = sorted((str(note.created) for note in tagged if note.created >= SINCE), reverse=True)
    scores = sorted((note.score for note in notes), reverse=True)

    def measure(source: str, keys: list[str] | list[int]) -> float:
        arguments: Json = {"source": source, "now": str(TODAY)}
        answers = [server.call("obsidian_query", arguments) for _ in range(TURNS)]
        for _, answer in answers:
            page = [row["cells"][1] for row in answer["rows"]]
            if answer["totalCount"] != len(keys) or page != keys[:100] or "problems" in answer:
                raise SystemExit(f"Wrong answer: {source}")
        return median(seconds for seconds, _ in answers)

    return {
        "base filter": measure(BASE_FILTER.format(tag=tag, since=SINCE), days),
        "base formula": measure(BASE_FORMULA, scores),
        "dataview filter": measure(DATAVIEW_FILTER.format(tag=tag, since=SINCE), days),
        "dataview formula": measure(f"TABLE {SCORE} SORT {SCORE} DESC", scores),
    }
