"""Measures vaultcarver beside ripgrep and sed, and prints Markdown tables.

Each answer is checked as well as timed. Exits 1 if a goal is missed. Linux only.
"""

from __future__ import annotations

import json
import random
import re
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from queries import QUERY_GOALS, QUERY_ROWS, measure_queries
from timed_server import Json, TimedServer, command_line

BENCH = Path(__file__).resolve().parent.parent
HITS = 20
STARTS = 5
QUERIES = 31
EDITS = 101
SCANS = 9
MOVES = 4
BATCHES = 3
BATCH_NOTES = 5_000
PATIENCE = 60.0


@dataclass
class Vault:
    """A scratch copy of a generated vault, and words to look for in it."""

    path: Path
    home: Path
    summary: Json
    notes: list[Path]
    rare: list[str]
    common: list[str]


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def expect(holds: bool, what: str) -> None:
    if not holds:
        raise SystemExit(f"Wrong answer: {what}")


def timed(command: list[str], folder: Path) -> tuple[float, str]:
    began = time.perf_counter()
    done = subprocess.run(
        command, cwd=folder, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, check=True
    )
    return time.perf_counter() - began, done.stdout.decode()


def prepare(count: int, cache: Path, scratch: Path) -> Vault:
    pristine, summary = cache / f"notes-{count}", cache / f"notes-{count}.json"
    if not summary.exists():
        say(f"Generating {count:,} notes")
        shutil.rmtree(pristine, ignore_errors=True)
        make = [str(BENCH / "make-vault"), str(pristine), "--notes", str(count)]
        summary.write_text(timed(make, cache)[1])
    path = scratch / "vault"
    subprocess.run(["cp", "-a", pristine.resolve(), path], check=True)
    subprocess.run(["sync", "-f", path], check=True)

    rng = random.Random(1)
    notes = sorted(path.rglob("*.md"))
    rng.shuffle(notes)
    sample = " ".join(note.read_text() for note in notes[:200])
    # Lower-case words between spaces are prose, not names or property keys.
    words = Counter(re.findall(r"(?<= )[a-z]{4,}(?= )", sample))
    rare = rng.sample([word for word, uses in words.items() if uses == 1 and len(word) > 9], QUERIES)
    common = [word for word, _ in words.most_common(QUERIES)]
    return Vault(path, scratch / "home", json.loads(summary.read_text()), notes, rare, common)


def search(server: TimedServer, mode: str, query: str) -> tuple[float, Json]:
    arguments = {"mode": mode, "query": query, "limit": HITS}
    seconds, reply = server.call("obsidian_search_notes", arguments)
    return seconds, reply["result"]


def scan(vault: Vault, word: str) -> tuple[float, int]:
    seconds, listed = timed(["rg", "-liF", word, "."], vault.path)
    return seconds, len(listed.splitlines())


def start_ours(binary: Path, vault: Vault) -> TimedServer:
    return TimedServer([str(binary), str(vault.path)], vault.home, PATIENCE)


def wait_for_index(server: TimedServer, vault: Vault) -> None:
    found = search(server, "text", vault.summary["rare_word"])[1]["totalCount"]
    expect(found == vault.summary["rare_word_notes"], vault.summary["rare_word"])


def measure_starts(binary: Path, vault: Vault) -> dict[str, float]:
    """Scans, first starts and later ones take turns, so that a busy moment weighs on all."""
    samples: dict[str, list[float]] = defaultdict(list)

    def search_twice(server: TimedServer, word: str, files: int) -> float:
        expect(search(server, "text", word)[1]["totalCount"] == files, word)
        first = server.replied_at
        expect(search(server, "text", word)[1]["totalCount"] == files, word)
        return first

    for turn, word in enumerate(vault.rare[:SCANS]):
        seconds, files = scan(vault, word)
        samples["scan"].append(seconds)
        if turn >= STARTS:
            continue
        shutil.rmtree(vault.home / ".cache", ignore_errors=True)
        with start_ours(binary, vault) as server:
            search_twice(server, word, files)
            samples["first start"].append(server.replied_at)
            samples["peak build"].append(server.megabytes("VmHWM"))
        subprocess.run(["sync", "-f", vault.home], check=True)
        with start_ours(binary, vault) as server:
            samples["handshake"].append(server.handshake)
            samples["first"].append(search_twice(server, word, files))
            samples["later start"].append(server.replied_at)
            for common in vault.common:
                search(server, "omnisearch", common)
            samples["private"].append(server.megabytes("RssAnon"))
    cached = sum(file.stat().st_size for file in (vault.home / ".cache").rglob("*"))
    return {"cache": cached / 1e6} | {row: median(values) for row, values in samples.items()}


def searches_for(rare: str, common: str) -> dict[str, tuple[str, str]]:
    """Each row's mode and query."""
    return {
        "rare": ("text", rare),
        "common": ("omnisearch", common),
        "common text": ("text", common),
        "typo": ("omnisearch", f"{rare[:3]}q{rare[4:]}"),
        "query": ("query", f"{rare} OR ({common} -{rare})"),
    }


def measure_searches(server: TimedServer, vault: Vault) -> dict[str, float]:
    wait_for_index(server, vault)
    searches = list(map(searches_for, vault.rare, vault.common))
    values = {}
    for row in searches[0]:
        answers = [search(server, *each[row]) for each in searches]
        fewest = HITS if row == "common" else 1
        expect(all(len(answer["hits"]) >= fewest for _, answer in answers), f"hits of {row}")
        values[row] = median(seconds for seconds, _ in answers)
    return values | {"peak": server.megabytes("VmHWM")}


def edit_and_find(server: TimedServer, vault: Vault, turn: int) -> float:
    """An append through the server, and the search that must then find it."""
    note = vault.notes[turn % len(vault.notes)]
    word, path = f"appended{turn}q", str(note.relative_to(vault.path))
    arguments = {"target": {"type": "path", "path": path}, "content": word}
    writing = server.call("obsidian_append_to_note", arguments)[0]
    finding, answer = search(server, "text", word)
    expect([hit["filename"] for hit in answer["hits"]] == [path], word)
    return writing + finding


def measure_edits(binary: Path, vaults: list[Vault]) -> list[float]:
    """The vaults take turns: an edit is mostly fsync, whose speed drifts by the minute."""
    with ExitStack() as running:
        servers = [running.enter_context(start_ours(binary, vault)) for vault in vaults]
        for server, vault in zip(servers, vaults):
            wait_for_index(server, vault)
        turns = [
            [edit_and_find(server, vault, turn) for server, vault in zip(servers, vaults)]
            for turn in range(EDITS)
        ]
    return [median(times) for times in zip(*turns)]


def measure_moves(server: TimedServer, vault: Vault) -> dict[str, float]:
    """There and back, by the server and then by sed."""
    moves, seds = [], []
    names = [("Hub", "Central"), ("Central", "Hub")]
    for old, new in names * (MOVES // 2):
        arguments = {"source": f"Hubs/{old}.md", "destination": f"Hubs/{new}.md"}
        seconds, moved = server.call("obsidian_move_path", arguments)
        expect(moved["linksRewritten"] == vault.summary["hub_backlinks"], "links rewritten")
        moves.append(seconds)
        search(server, "text", vault.summary["rare_word"])
    peak = server.megabytes("VmHWM")
    server.stop()  # or its watches would slow sed down
    for old, new in names * (MOVES // 2):
        script = f"rg -l0F {old} . | xargs -0 sed -i s/{old}/{new}/g && sync -f ."
        seds.append(timed(["sh", "-c", script], vault.path)[0])
    return {"move": median(moves), "sed": median(seds), "peak all": peak}


def measure_batches(binary: Path, vault: Vault) -> dict[str, float]:
    """One word in many notes, changed by the server and changed back by sed, in turns."""
    marked = vault.notes[:BATCH_NOTES]
    for note in marked:
        note.write_text(f"{note.read_text()}\nbatchbeforeq\n")
    entry = {"search": "batchbeforeq", "replace": "batchafterq"}
    step = {"target": "{{path}}", "replacements": [entry]}
    operations = [{"tool": "obsidian_replace_in_note", "arguments": step}]
    script = "rg -l0F batchafterq . | xargs -0 sed -i s/batchafterq/batchbeforeq/g && sync -f ."
    batches, seds, sizes = [], [], []
    for _ in range(BATCHES):
        subprocess.run(["sync", "-f", vault.path], check=True)
        with start_ours(binary, vault) as server:  # stopped for sed, which its watches would slow
            wait_for_index(server, vault)
            arguments = {"each": "batchbeforeq", "operations": operations}
            seconds, reply = server.call("obsidian_apply_batch", arguments)
            expect(reply["changed"] == len(marked), "notes changed by the batch")
            batches.append(seconds)
            sizes.append(len(server.reply))
        seds.append(timed(["sh", "-c", script], vault.path)[0])
    return {"batch": median(batches), "batch sed": median(seds), "batch reply": max(sizes)}


def measure_churn(server: TimedServer, vault: Vault, edits: int) -> dict[str, float]:
    """Saves from outside, each with a new word that the very next call must find."""
    resident = []
    for turn in range(edits):
        note = vault.notes[turn % len(vault.notes)]
        note.write_text(f"{note.read_text().split('%%saved')[0]}%%saved{turn}q")
        expect(search(server, "text", f"saved{turn}q")[1]["totalCount"] == 1, f"save {turn}")
        if turn % 50 == 0:
            resident.append(server.megabytes("VmRSS"))
    fifth = len(resident) // 5
    time.sleep(3)
    before = server.cpu_seconds()
    time.sleep(3)
    return {
        "idle": server.cpu_seconds() - before,
        "early": median(resident[fifth : 2 * fifth]),
        "late": median(resident[-fifth:]),
    }


def measure_ours(binary: Path, vault: Vault, edits: int) -> dict[str, float]:
    values = measure_starts(binary, vault)
    if edits:
        with start_ours(binary, vault) as server:
            values |= measure_churn(server, vault, edits)
        subprocess.run(["sync", "-f", vault.path], check=True)
    with start_ours(binary, vault) as server:
        values |= measure_searches(server, vault)
        values |= measure_queries(server, vault.path)
        values |= measure_moves(server, vault)
    values |= measure_batches(binary, vault)
    return values


ROWS = {
    "scan": "One ripgrep scan",
    "handshake": "Start to handshake reply",
    "first": "Start to first `text` result",
    "later start": "Start to the second",
    "first start": "The same at the first start ever",
    "rare": "Rare word, `text`",
    "common": "Common word, `omnisearch`",
    "common text": "Common word, `text`",
    "typo": "Mistyped word, `omnisearch`",
    "query": "`a OR (b -a)`, `query`",
    **QUERY_ROWS,
    "edit": "One edit, and a search that finds it",
    "move": "Moving the hub note",
    "sed": "The same with `sed`",
    "batch": f"A replacement in up to {BATCH_NOTES:,} notes, by `each`",
    "batch sed": "The same with `rg` and `sed`",
    "cache": "The index on disk",
    "private": "Private memory after a later start",
    "peak build": "Peak memory at the first start",
    "peak": "Peak memory while searching",
    "peak all": "Peak memory with the moves",
    "early": "Memory in the second fifth of the outside saves",
    "late": "Memory in their last fifth",
    "idle": "CPU in three idle seconds",
}


def show(value: float | None, is_megabytes: bool) -> str:
    if value is None:
        return ""
    if is_megabytes:
        return f"{value:,.0f} MB"
    return f"{value * 1000:,.{2 if value < 0.01 else 0}f} ms"


def print_figures(results: dict[int, dict[str, float]]) -> None:
    sizes = ("cache", "private", "peak build", "peak", "peak all", "early", "late")
    print(f"\n| | {' | '.join(f'{count:,} notes' for count in results)} |")
    print(f"|---|{'--:|' * len(results)}")
    for row, label in ROWS.items():
        cells = [show(values.get(row), row in sizes) for values in results.values()]
        if any(cells):
            print(f"| {label} | {' | '.join(cells)} |")


def print_goals(results: dict[int, dict[str, float]]) -> bool:
    """Whether all are met."""
    goals: list[tuple[str, int, float, str, float]] = []
    for count, ours in results.items():
        large = count >= 100_000
        rare, common = ours["scan"] / ours["rare"], ours["scan"] / ours["common"]
        later = ours["later start"] / ours["scan"]
        goals += [
            ("Later start to the second result, in scans", count, later, "most", 1 if large else 1.5),
            ("First start ever, the same", count, ours["first start"] / ours["scan"], "most", 6),
            ("Private memory, MB", count, ours["private"], "most", 120 if large else 35),
            ("Rare word, times faster than a scan", count, rare, "least", 600 if large else 100),
            ("Common word, times faster than a scan", count, common, "least", 100 if large else 25),
            ("Move, in times `sed`", count, ours["move"] / ours["sed"], "most", 2),
            ("Peak memory searching, MB", count, ours["peak"], "most", 400 if large else 70),
        ]
        for row, most_scans in QUERY_GOALS.items():
            label = QUERY_ROWS[row]
            if not large:
                scans = ours[row] / ours["scan"]
                goals.append((f"{label}, in scans", count, scans, "most", most_scans))
            elif 10_000 in results:
                growth = ours[row] / results[10_000][row]
                goals.append((f"{label}, in times that at 10,000", count, growth, "most", 12))
        if large and 10_000 in results:
            growth = ours["edit"] / results[10_000]["edit"]
            goals.append(("One edit, in times that at 10,000", count, growth, "most", 1.5))
        if "batch" in ours:
            goals += [
                ("Batch, in times `sed`", count, ours["batch"] / ours["batch sed"], "most", 1.5),
                ("Its reply, KB", count, ours["batch reply"] / 1000, "most", 8),
            ]
        if "late" in ours:
            growth = ours["late"] / ours["early"]
            goals.append(("Memory late in the saves, in times early", count, growth, "most", 1.15))

    print("\n| | Notes | Measured | Goal | |\n|---|--:|--:|---|---|")
    all_met = True
    for label, count, value, bound, goal in goals:
        met = value <= goal if bound == "most" else value >= goal
        all_met &= met
        verdict = "met" if met else "**missed**"
        print(f"| {label} | {count:,} | {value:.3g} | at {bound} {goal:g} | {verdict} |")
    return all_met


def main() -> int:
    parser = command_line(__doc__)
    parser.add_argument("--notes", type=int, action="append", help="default: 10000 and 100000")
    parser.add_argument(
        "--edits", type=int, default=50_000, help="outside saves in the first vault; 0, or 500 up"
    )
    args = parser.parse_args()
    if 0 < args.edits < 500:
        parser.error("--edits must be 0, or at least 500")
    cache = args.dir
    binary = args.binary

    results: dict[int, dict[str, float]] = {}
    vaults = []
    with tempfile.TemporaryDirectory(dir=cache, prefix="run-") as scratch:
        for count in dict.fromkeys(args.notes or [10_000, 100_000]):
            folder = Path(scratch) / str(count)
            folder.mkdir()
            vault = prepare(count, cache, folder)
            say(f"Measuring {count:,} notes")
            results[count] = measure_ours(binary, vault, 0 if results else args.edits)
            vaults.append(vault)
        for values, seconds in zip(results.values(), measure_edits(binary, vaults)):
            values["edit"] = seconds
    print_figures(results)
    return 0 if print_goals(results) else 1


if __name__ == "__main__":
    sys.exit(main())
