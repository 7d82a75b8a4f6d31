"""Puts vaultcarver and other servers through the same calls, and prints Markdown tables.

Exits 1 if another server is ahead in any row. Linux only.
"""

from __future__ import annotations

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median

from measure import BENCH, HITS, PATIENCE, Vault, prepare, say, show
from timed_server import Json, ServerFailed, TimedServer, command_line

STARTS = 5
CALLS = 15
SECONDS_A_ROW = 10.0
HUB = "Hubs/Hub.md"

Call = tuple[str, Json]


@dataclass
class Peer:
    """How to start a server, and its tool for each job that it has."""

    command: Callable[[str], list[str]]
    search: Callable[[str], Call]
    read: Callable[[str], Call]
    append: Callable[[str, str], Call]
    backlinks: Call | None = None


@dataclass
class Figures:
    """One server's, in seconds and megabytes. `failure` says why some are missing."""

    values: dict[str, float] = field(default_factory=dict)
    failure: str = ""


def known_peers(programs: dict[str, str]) -> dict[str, Peer]:
    """Those that `programs` has a path for."""
    named = {"vault": "notes"}
    peers = {
        "vaultcarver": Peer(
            lambda vault: [programs["vaultcarver"], vault],
            lambda word: (
                "obsidian_search_notes",
                {"mode": "omnisearch", "query": word, "limit": HITS},
            ),
            lambda path: ("obsidian_get_note", {"target": path}),
            lambda path, text: ("obsidian_append_to_note", {"target": path, "content": text}),
            ("obsidian_get_note", {"target": HUB, "format": "full", "includeLinks": True}),
        ),
        "turbovault": Peer(
            lambda vault: [programs["turbovault"], "--vault", vault, "--profile", "production"],
            lambda word: ("search", {"query": word, "limit": HITS}),
            lambda path: ("read_note", {"path": path}),
            lambda path, text: ("write_note", {"path": path, "content": text, "mode": "append"}),
            ("get_links", {"path": HUB, "limit": 500}),
        ),
        "seekstone": Peer(
            lambda vault: ["env", f"SEEKSTONE_VAULT={vault}", "node", programs["seekstone"]],
            lambda word: ("search", {"query": word, "limit": HITS}),
            lambda path: ("read_note", {"path": path}),
            lambda path, text: ("append_note", {"path": path, "content": text}),
            ("get_backlinks", {"path": HUB, "limit": 500, "includeContext": False}),
        ),
        "obsidian-mcp": Peer(
            lambda vault: [programs["obsidian-mcp"], "serve", "--vault", f"notes={vault}"],
            lambda word: ("obsidian_search_vault", {**named, "query": word, "limit": HITS}),
            lambda path: ("obsidian_read_note", {**named, "path": path}),
            lambda path, text: (
                "obsidian_edit_note",
                {**named, "path": path, "operation": "append", "content": text},
            ),
        ),
        "mcpvault": Peer(
            lambda vault: [programs["mcpvault"], vault],
            lambda word: ("search_notes", {"query": word, "limit": HITS}),
            lambda path: ("read_note", {"path": path}),
            lambda path, text: ("write_note", {"path": path, "content": text, "mode": "append"}),
        ),
    }
    return {name: peer for name, peer in peers.items() if name in programs}


def typical(server: TimedServer, calls: list[Call]) -> float:
    """The median of as many as fit the time."""
    times: list[float] = []
    while len(times) < len(calls) and sum(times) < SECONDS_A_ROW:
        times.append(server.call(*calls[len(times)])[0])
    return median(times)


def first_hit(server: TimedServer, peer: Peer, word: str) -> float:
    """From the start. A server may answer with nothing while it builds its index."""
    while True:
        server.call(*peer.search(word))
        if b".md" in server.reply:
            return server.replied_at
        if server.replied_at > PATIENCE:
            raise ServerFailed(f"no hit in {PATIENCE:.0f} s")
        time.sleep(0.05)


def measure_peer(peer: Peer, vault: Vault, home: Path) -> Figures:
    def start() -> TimedServer:
        return TimedServer(peer.command(str(vault.path)), home, PATIENCE)

    figures = Figures()
    values = figures.values
    paths = [str(note.relative_to(vault.path)) for note in vault.notes[:CALLS]]
    subprocess.run(["sync", "-f", vault.path], check=True)
    try:
        with start() as server:
            values["first"] = first_hit(server, peer, vault.summary["rare_word"])
            values["rare"] = typical(server, [peer.search(word) for word in vault.rare[:CALLS]])
            values["common"] = typical(server, [peer.search(word) for word in vault.common[:CALLS]])
            values["read"] = typical(server, [peer.read(path) for path in paths])
            if peer.backlinks:
                values["backlinks"] = typical(server, [peer.backlinks] * CALLS)
            values["peak"] = server.megabytes("VmHWM")
            values["append"] = typical(server, [peer.append(path, "More.") for path in paths])
        with start() as server:
            values["later"] = first_hit(server, peer, vault.summary["rare_word"])
        handshakes: list[float] = []
        while len(handshakes) < STARTS and sum(handshakes) < SECONDS_A_ROW:
            with start() as server:
                handshakes.append(server.handshake)
        values["handshake"] = median(handshakes)
    except ServerFailed as failure:
        figures.failure = str(failure)
    return figures


ROWS = {
    "handshake": "Start to handshake reply",
    "first": "First start ever to a search result",
    "later": "Later start to a search result",
    "rare": "Rare word",
    "common": "Common word",
    "read": "Reading a note",
    "backlinks": "The hub's backlinks",
    "append": "Appending to a note",
    "peak": "Peak memory",
}


def print_table(count: int, servers: dict[str, Figures]) -> bool:
    """Whether we lead every row."""
    leads_all = not servers["vaultcarver"].failure
    print(f"\n| {count:,} notes | {' | '.join(servers)} | Best other ÷ ours |")
    print(f"|---|{'--:|' * (len(servers) + 1)}")
    for row, label in ROWS.items():
        ours, *others = (figures.values.get(row) for figures in servers.values())
        best = min((value for value in others if value is not None), default=None)
        lead = ""
        if ours and best:
            lead = f"{best / ours:.3g}" + ("" if best >= ours else " **behind**")
            leads_all &= best >= ours
        cells = (show(value, row == "peak") for value in (ours, *others))
        print(f"| {label} | {' | '.join(cells)} | {lead} |")
    for name, figures in servers.items():
        if figures.failure:
            print(f"\n{name} gave no more figures: {figures.failure}")
    return leads_all


def main() -> int:
    parser = command_line(__doc__)
    parser.add_argument("--notes", type=int, action="append", help="default: 10000 and 100000")
    parser.add_argument("--turbovault", type=Path, help="its program")
    parser.add_argument("--seekstone", type=Path, help="its dist/index.js")
    args = parser.parse_args()
    cache = args.dir
    paths = {
        "vaultcarver": args.binary,
        "turbovault": args.turbovault,
        "seekstone": args.seekstone,
        **{name: BENCH / "peers/node_modules/.bin" / name for name in ("obsidian-mcp", "mcpvault")},
    }
    peers = known_peers({name: str(path.absolute()) for name, path in paths.items() if path})

    leads_all = True
    for count in dict.fromkeys(args.notes or [10_000, 100_000]):
        with tempfile.TemporaryDirectory(dir=cache, prefix="run-") as scratch:
            vault = prepare(count, cache, Path(scratch))
            servers = {}
            for name, peer in peers.items():
                say(f"Measuring {name} on {count:,} notes")
                servers[name] = measure_peer(peer, vault, Path(scratch) / name)
        leads_all &= print_table(count, servers)
    return 0 if leads_all else 1


if __name__ == "__main__":
    sys.exit(main())
