"""Joins the parts of a font that is split by Unicode range.

Usage: merge.py OUTPUT PART...
"""

import os
import sys

from fontTools.merge import Merger
from fontTools.ttLib import TTFont


def drop_repeated_characters(parts: list[str]) -> None:
    """Leaves each character to the first part that has it.

    Merging would otherwise swap a repeated letter for a later part's copy, which is not kerned.
    """
    taken: set[int] = set()
    for part in parts:
        font = TTFont(part)
        characters = set(font.getBestCmap())
        if characters & taken:
            for table in font["cmap"].tables:
                table.cmap = {code: name for code, name in table.cmap.items() if code not in taken}
            font.save(part)
        taken |= characters


def main() -> None:
    # The file holds a date, which would make no two builds alike.
    os.environ["SOURCE_DATE_EPOCH"] = "0"
    basic_latin_first = sorted((ord("a") not in TTFont(p).getBestCmap(), p) for p in sys.argv[2:])
    parts = [part for _, part in basic_latin_first]
    drop_repeated_characters(parts)
    merged = Merger().merge(parts)
    # The parts' boxes hold, and measuring every Chinese glyph again would take half a minute.
    merged.recalcBBoxes = False
    merged.save(sys.argv[1])


if __name__ == "__main__":
    main()
