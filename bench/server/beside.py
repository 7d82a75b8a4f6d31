"""Measures this build beside another, such as the last release, and prints a Markdown table.

The two take turns call by call, each on its own copy of the vault. Exits 1 if a row is more than a
tenth worse. Linux only.
"""

from __future__ import annotations

import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median

from measure import (
    EDITS,
    ROWS,
    Vault,
    edit_and_find,
    prepare,
    say,
    search,
    searches_for,
    show,
    start_ours,
)
from timed_server import TimedServer, command_line

STARTS = 7
HANDSHAKES = 41
SEARCH_ROUNDS = 5
MOVES = 10
MOST = 1.1


@dataclass
class Build:
    binary: Path
    vault: Vault
    samples: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))


def in_turns(count: int, round_number: int) -> list[int]:
    """Whoever is second finds the processor awake, so they swap."""
    return list(range(count))[:: 1 if round_number % 2 else -1]


def wait_for_index(server: TimedServer, vault: Vault) -> None:
    for mode in ("text", "query"):  # a build may answer the first by a scan
        search(server, mode, vault.summary["rare_word"])


def measure_start(build: Build, word: str) -> None:
    shutil.rmtree(build.vault.home / ".cache", ignore_errors=True)
    with start_ours(build.binary, build.vault) as server:
        wait_for_index(server, build.vault)
        build.samples["first start"].append(server.replied_at)
    subprocess.run(["sync", "-f", build.vault.home], check=True)
    with start_ours(build.binary, build.vault) as server:
        for row in ("first", "later start"):
            search(server, "text", word)
            build.samples[row].append(server.replied_at)


def move_hub(server: TimedServer, vault: Vault, turn: int) -> float:
    old, new = ("Central", "Hub") if turn % 2 else ("Hub", "Central")
    arguments = {"source": f"Hubs/{old}.md", "destination": f"Hubs/{new}.md"}
    seconds = server.call("obsidian_move_path", arguments)[0]
    wait_for_index(server, vault)
    return seconds


def measure_calls(builds: list[Build], servers: list[TimedServer]) -> None:
    def each(row: str, turn: int, sample: Callable[[TimedServer, Vault], float]) -> None:
        for at in in_turns(len(builds), turn):
            builds[at].samples[row].append(sample(servers[at], builds[at].vault))

    words = builds[0].vault
    searches = [row for rows in map(searches_for, words.rare, words.common) for row in rows.items()]
    for turn, (row, (mode, query)) in enumerate(searches * SEARCH_ROUNDS):
        each(row, turn, lambda server, _: search(server, mode, query)[0])
    each("peak", 0, lambda server, _: server.megabytes("VmHWM"))
    for turn in range(EDITS):
        each("edit", turn, lambda server, vault: edit_and_find(server, vault, turn))
    for turn in range(MOVES):
        each("move", turn, lambda server, vault: move_hub(server, vault, turn))
    each("peak all", 0, lambda server, _: server.megabytes("VmHWM"))


def main() -> int:
    parser = command_line(__doc__)
    parser.add_argument("other", type=Path)
    parser.add_argument("--notes", type=int, default=10_000)
    args = parser.parse_args()

    with ExitStack() as held:
        builds = []
        for binary in (args.binary, args.other.resolve()):
            scratch = held.enter_context(tempfile.TemporaryDirectory(dir=args.dir, prefix="run-"))
            builds.append(Build(binary, prepare(args.notes, args.dir, Path(scratch))))
        say(f"Measuring {args.notes:,} notes")
        for turn in range(STARTS):
            for at in in_turns(len(builds), turn):
                measure_start(builds[at], builds[at].vault.rare[turn])
        for turn in range(HANDSHAKES):
            for at in in_turns(len(builds), turn):
                with start_ours(builds[at].binary, builds[at].vault) as server:
                    builds[at].samples["handshake"].append(server.handshake)
        servers = []
        for build in builds:
            servers.append(held.enter_context(start_ours(build.binary, build.vault)))
            wait_for_index(servers[-1], build.vault)
        measure_calls(builds, servers)

    print(f"| {args.notes:,} notes | This build | The other | Ratio |\n|---|--:|--:|--:|")
    all_met = True
    for row in filter(builds[0].samples.__contains__, ROWS):
        ours, theirs = (median(build.samples[row]) for build in builds)
        met = ours <= theirs * MOST
        all_met &= met
        cells = " | ".join(show(value, row.startswith("peak")) for value in (ours, theirs))
        print(f"| {ROWS[row]} | {cells} | {ours / theirs:.2f}{'' if met else ' **worse**'} |")
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
