"""The work of scripts/check-portable. Run from the repository's root, on Debian or Ubuntu."""

from __future__ import annotations

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

COMPILER = "x86_64-w64-mingw32-g++-posix"
WINDOWS_HEADERS = Path("/usr/x86_64-w64-mingw32/include")
NOT_CHECKED = ("tests", "bench", "platform")
PRECOMPILED = (
    "algorithm array atomic chrono cstdint functional map memory mutex optional set span string "
    "string_view unordered_map unordered_set utility variant vector fmt/format.h nlohmann/json.hpp"
)
OPTIONS = (
    "-std=c++20 -Wall -Wextra -Wpedantic -Wshadow -Werror -Winvalid-pch "
    "-Wno-missing-field-initializers -Wno-subobject-linkage -DNOMINMAX"
)


def output_of(*command: str) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def header_folders() -> list[Path]:
    return [Path("/usr/include"), Path("/usr/include", output_of("g++", "-print-multiarch").strip())]


def linux_names() -> set[str]:
    """What the C library and the kernel put at the top of the header folders."""
    folders = header_folders()
    files = map(Path, output_of("dpkg-query", "-L", "libc6-dev", "linux-libc-dev").splitlines())
    return {file.name for file in files if file.parent in folders} | {"c++"}


def find_system_uses(folders: set[str], linux: set[str]) -> list[str]:
    """Of platform/ only the interface counts."""
    sources = [file for folder in folders for file in Path(folder).rglob("*")]
    found = []
    for file in sorted([*sources, *Path("platform").glob("*.h")]):
        if file.suffix not in (".h", ".cpp"):
            continue
        for number, line in enumerate(file.read_text().splitlines(), 1):
            included = re.match(r'\s*#\s*include\s*[<"](.+\.h)[>"]', line)
            name = included[1] if included else ""
            is_system_header = name and (
                name.split("/")[0] in linux
                or (WINDOWS_HEADERS / name).is_file()
                or re.match(r"platform/\w+/", name)
            )
            asks_for_system = re.match(r"\s*#\s*(el)?if.*(linux|unix|APPLE|GLIBC|WIN|MINGW)", line)
            if is_system_header or asks_for_system:
                found.append(f"{file}:{number}: belongs in a subfolder of platform/: {line.strip()}")
    return found


def link_library_headers(source: Path, folder: Path, linux: set[str]) -> Path:
    """The libraries' headers, without Linux's own among them."""
    folder.mkdir()
    for entry in source.iterdir():
        if entry.name not in linux:
            (folder / entry.name).symlink_to(entry)
    return folder


def write_glib_config(search_path: list[str], folder: Path) -> None:
    """GLib records the sizes of types when it is built, and on Windows `long` has 32 bits."""
    for config in (Path(each, "glibconfig.h") for each in search_path):
        if config.is_file():
            text = re.sub(r"(typedef (un)?signed) long\b", r"\1 long long", config.read_text())
            text = re.sub(r"#define (GLIB_HAVE_ALLOCA_H|G_OS_UNIX)\b.*", "", text)
            (folder / config.name).write_text(text.replace("GLIB_SIZEOF_LONG   8", "GLIB_SIZEOF_LONG 4"))


def shared_options(commands: list[str], work: Path, linux: set[str]) -> list[str]:
    """Every unit's macros and header folders together, so that one precompiled header fits all."""
    words = [word for command in commands for word in shlex.split(command)]
    own = dict.fromkeys(word for word in words if word.startswith(("-D", "-I")))
    libraries = list(dict.fromkeys(b for a, b in zip(words, words[1:]) if a == "-isystem"))
    write_glib_config(libraries, work)
    options = [*OPTIONS.split(), *own]
    for source in header_folders():
        options += ["-idirafter", str(link_library_headers(source, work / source.name, linux))]
    for folder in [str(work), *libraries]:
        options += ["-isystem", folder]
    return options


def main(build: Path, wanted: list[str]) -> int:
    entries = json.loads((build / "compile_commands.json").read_text())
    units = {
        Path(entry["file"]): str(entry["command"])
        for entry in entries
        if Path(entry["file"]).parent.name == "unity"
        and Path(entry["file"]).name.split(".")[0] not in NOT_CHECKED
    }
    folders = {unit.name.split(".")[0] for unit in units}
    chosen = [unit for unit in [*units, Path("src/main.cpp")] if not wanted or unit.stem in wanted]
    if not units or len(chosen) < len(wanted):
        sys.exit(f"No such unit in {build / 'unity'}. A Debug build has none.")

    linux = linux_names()
    faults = find_system_uses(folders, linux)
    work = build.resolve() / "portable"
    shutil.rmtree(work, ignore_errors=True)
    work.mkdir()
    options = shared_options(list(units.values()), work, linux)
    header = work / "precompiled.h"
    header.write_text("".join(f"#include <{name}>\n" for name in PRECOMPILED.split()))
    subprocess.run([COMPILER, *options, "-x", "c++-header", header], check=True)

    def complaints(unit: Path) -> str:
        command = [COMPILER, *options, "-include", str(header), "-fsyntax-only", str(unit)]
        done = subprocess.run(command, stderr=subprocess.PIPE, text=True, check=False)
        return f"{unit.stem}:\n{done.stderr}" if done.returncode else ""

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        faults += filter(None, pool.map(complaints, chosen))
    shutil.rmtree(work)
    print("\n".join(faults) or f"Portable: {len(chosen)} units compile for Windows.", file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), sys.argv[2:]))
