"""Measures how well `ask` ranks: mean nDCG@10 on questions whose relevant notes are known.

The collection is a JSON file with `notes` (path to text) and `questions` (each a `question` and
its `relevant` paths). The vault and its cache are kept, so a model reads it only once.
"""

from __future__ import annotations

import json
import math
import subprocess
from pathlib import Path
from statistics import mean

from timed_server import Json, TimedServer, command_line, wait_for_meaning

PLACES = 10
PATIENCE = 120.0


def ndcg(server: TimedServer, question: Json, ranking: str) -> float:
    arguments = {"query": question["question"], "limit": PLACES}
    result = server.call("obsidian_search_notes", arguments)[1]["result"]
    if result["ranking"] != ranking:
        raise SystemExit(f"Ranked by {result['ranking']}, not by {ranking}")
    gains = [1 / math.log2(place + 2) for place in range(PLACES)]
    relevant = set(question["relevant"])
    earned = sum(gain for gain, hit in zip(gains, result["hits"]) if hit["filename"] in relevant)
    return earned / sum(gains[: len(relevant)])


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("collection", type=Path)
    parser.add_argument("--models", type=Path, nargs="*", default=[], help="their folders")
    options = parser.parse_args()
    collection = json.loads(options.collection.read_text())
    binary = str(options.binary)
    vault, home = (options.dir / options.collection.stem / part for part in ("vault", "home"))
    for path, text in collection["notes"].items():
        (vault / path).parent.mkdir(parents=True, exist_ok=True)
        (vault / path).write_text(text)

    print("| Model | nDCG@10 |\n|---|---|")
    for model in [None, *options.models]:
        settings = [str(vault), "--model", str(model.resolve()) if model else "none"]
        if model:
            read = [binary, "model", "read", *settings]
            subprocess.run(read, env={"HOME": str(home)}, stdout=subprocess.DEVNULL, check=True)
        with TimedServer([binary, *settings], home, PATIENCE) as server:
            if model:
                wait_for_meaning(server)
            ranking = "words+meaning" if model else "words"
            figure = mean(ndcg(server, question, ranking) for question in collection["questions"])
        print(f"| {model or 'None: words alone'} | {figure:.3f} |", flush=True)


if __name__ == "__main__":
    main()
