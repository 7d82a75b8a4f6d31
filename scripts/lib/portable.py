"""The work of scripts/check-portable. Run from the repository's root, on Debian or Ubuntu."""

from __future__ import annotations

import re
import subprocess
import sys
from pathlib import Path

WINDOWS_HEADERS = Path("/usr/share/mingw-w64/include")
FOLDERS = {"base", "policy", "vault", "notes", "query", "drawing", "structure", "src"}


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


if __name__ == "__main__":
    faults = find_system_uses(FOLDERS, linux_names())
    print("\n".join(faults) or "Only platform/ names a system.", file=sys.stderr)
    sys.exit(1 if faults else 0)
