"""Measures the tools of the secondbrain and notes profiles beside ripgrep, as a Markdown table.

Exits 1 if a goal is missed.
"""

from __future__ import annotations

import sys
import tempfile
from pathlib import Path
from statistics import median

from measure import QUERIES, SCANS, PATIENCE, Vault, prepare, say, scan
from timed_server import Json, TimedServer, command_line

TIMES_FASTER = 5


def probes(vault: Vault) -> dict[tuple[str, str, str], list[Json]]:
    """By profile, tool and remark: a different argument for each call."""
    notes = [str(note.relative_to(vault.path)) for note in vault.notes[:QUERIES]]
    words = {", rare word": vault.rare, ", common word": vault.common}
    searches = [("secondbrain", "search_knowledge"), ("notes", "search_notes")]
    return {
        **{
            (profile, tool, remark): [{"query": word} for word in each]
            for profile, tool in searches
            for remark, each in words.items()
        },
        ("secondbrain", "find_related", ""): [{"identifier": note} for note in notes],
        ("secondbrain", "get_project_context", ""): [{"project": note} for note in notes],
        ("notes", "notes_stats", ""): [{}] * QUERIES,
    }


def measure(binary: Path, vault: Vault) -> dict[str, float]:
    seconds = {"One ripgrep scan": median(scan(vault, word)[0] for word in vault.rare[:SCANS])}
    for profile in ("secondbrain", "notes"):
        command = [str(binary), str(vault.path), "--profile", profile]
        with TimedServer(command, vault.home, PATIENCE) as server:
            for (its_profile, tool, remark), calls in probes(vault).items():
                if its_profile == profile:
                    times = [server.call(tool, arguments)[0] for arguments in calls]
                    seconds[f"`{tool}`{remark}"] = median(times)
    return seconds


def main() -> int:
    args = command_line(__doc__).parse_args()

    results = []
    for count in (10_000, 100_000):
        with tempfile.TemporaryDirectory(dir=args.dir, prefix="run-") as scratch:
            vault = prepare(count, args.dir, Path(scratch))
            say(f"Measuring {count:,} notes")
            results.append(measure(args.binary, vault))

    small, large = results
    print("| | 10,000 notes | Times faster than a scan | 100,000 notes | Growth |")
    print("|---|--:|--:|--:|--:|")
    all_met = True
    for row, seconds in small.items():
        faster, growth = small["One ripgrep scan"] / seconds, large[row] / seconds
        met = not row.startswith("`") or (faster >= TIMES_FASTER and growth <= 10)
        all_met &= met
        print(
            f"| {row} | {seconds * 1000:.1f} ms | {faster:.0f} | {large[row] * 1000:.1f} ms "
            f"| {growth:.1f}{'' if met else ' **missed**'} |"
        )
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
