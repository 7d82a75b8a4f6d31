"""Times `ask` on a generated vault, by words and with meaning, beside a ripgrep scan.

Reading 100,000 notes with a real model takes hours, so the vectors come from a stand-in server,
which answers the questions too. With --model, the time that a real model takes for one question is
measured on a vault of one note, and added. Exits 1 if a goal is missed.
"""

from __future__ import annotations

import json
import random
import subprocess
import tempfile
import threading
import zlib
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median

from measure import HITS, PATIENCE, QUERIES, SCANS, Vault, expect, prepare, say, scan
from timed_server import Json, TimedServer, command_line, wait_for_meaning

DIMENSIONS = 384
# Times faster than a scan, by words and with meaning.
GOALS = {10_000: (15, 3), 100_000: (60, 10)}


class StandIn(BaseHTTPRequestHandler):
    """Gives each text one of many random vectors."""

    rng = random.Random(1)
    vectors: list[str] = []

    def do_POST(self) -> None:
        texts = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["input"]
        chosen = (self.vectors[zlib.crc32(text.encode()) % len(self.vectors)] for text in texts)
        body = ('{"data":[' + ",".join(chosen) + "]}").encode()
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: object) -> None:
        pass


def start_stand_in() -> list[str]:
    """The flags that make vaultcarver use it."""
    StandIn.vectors = [
        json.dumps({"embedding": StandIn.rng.choices(range(-9, 10), k=DIMENSIONS)})
        for _ in range(4096)
    ]
    server = ThreadingHTTPServer(("127.0.0.1", 0), StandIn)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    url = f"http://127.0.0.1:{server.server_port}"
    return ["--embeddings-url", url, "--embeddings-model", "stand-in"]


def questions_of(vault: Vault) -> list[str]:
    """Eight words in a row from a note, so most are common ones, and none is a stop word."""
    questions = []
    for note in vault.notes:
        lines = (line.split() for line in note.read_text().splitlines())
        prose = [words[:8] for words in lines if len(words) > 20 and "".join(words[:8]).isalpha()]
        questions += [" ".join(words) for words in prose[:1]]
        if len(questions) == QUERIES:
            break
    return questions


def time_questions(server: TimedServer, questions: list[str], ranking: str) -> float:
    seconds = []
    for question in questions:
        arguments: Json = {"query": question, "limit": HITS}
        took, reply = server.call("obsidian_search_notes", arguments)
        expect(reply["result"]["ranking"] == ranking and reply["result"]["hits"], question)
        seconds.append(took)
    return median(seconds)


def time_with_meaning(command: list[str], home: Path, questions: list[str]) -> float:
    read = [command[0], "model", "read", *command[1:]]
    subprocess.run(read, env={"HOME": str(home)}, stdout=subprocess.DEVNULL, check=True)
    with TimedServer(command, home, PATIENCE) as server:
        wait_for_meaning(server)
        return time_questions(server, questions, "words+meaning")


def time_model(binary: Path, model: Path, scratch: Path) -> float:
    vault = scratch / "one-note"
    vault.mkdir()
    (vault / "Garden.md").write_text("The roses were planted in May.\n")
    question = "When did we plant the roses along the fence of the garden?"
    command = [str(binary), str(vault), "--model", str(model)]
    return time_with_meaning(command, scratch / "its-home", [question] * QUERIES)


def measure_ask(binary: Path, vault: Vault, stand_in: list[str]) -> tuple[float, float, float]:
    """A scan, `ask` by words, and `ask` with meaning."""
    questions = questions_of(vault)
    command = [str(binary), str(vault.path)]
    with TimedServer(command, vault.home, PATIENCE) as server:
        rare = server.call("obsidian_search_notes", {"query": vault.summary["rare_word"]})[1]
        expect(rare["result"]["totalCount"] == vault.summary["rare_word_notes"], "the rare word")
        one_scan = median(scan(vault, word)[0] for word in vault.rare[:SCANS])
        by_words = time_questions(server, questions, "words")
    say("Reading the vault with the stand-in")
    return one_scan, by_words, time_with_meaning(command + stand_in, vault.home, questions)


def main() -> None:
    parser = command_line(__doc__)
    parser.add_argument("--notes", type=int, action="append")
    parser.add_argument("--model", type=Path, help="a real model's folder")
    options = parser.parse_args()
    binary = options.binary
    stand_in = start_stand_in()
    missed = False
    print("| Notes | Row | ms | Times faster than a scan | Goal |\n|---|---|---|---|---|")
    for count in options.notes or list(GOALS):
        with tempfile.TemporaryDirectory(dir=options.dir) as scratch:
            vault = prepare(count, options.dir, Path(scratch))
            one_scan, by_words, with_meaning = measure_ask(binary, vault, stand_in)
            if options.model:
                with_meaning += time_model(binary, options.model.resolve(), Path(scratch))
        rows = {"`ask` by words": by_words, "`ask` with meaning": with_meaning}
        for (row, seconds), goal in zip(rows.items(), GOALS.get(count, (0, 0))):
            times = one_scan / seconds
            missed |= times < goal
            print(f"| {count:,} | {row} | {seconds * 1e3:.1f} | {times:.0f} | {goal or ''} |")
    raise SystemExit(missed)


if __name__ == "__main__":
    main()
