"""What was understood of a visitor's file, in words. All of it is shown as plain text."""

import html
from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING

import streamlit as st

import core
from ui.numbers import whole
from ui.words import Words

if TYPE_CHECKING:
    from core.tables import Design, Reading

ENCODING_NAMES = {
    "utf_8": "UTF-8",
    "ascii": "ASCII",
    "utf_16": "UTF-16",
    "gb18030": "GBK / GB18030",
    "big5": "Big5",
    "cp1252": "Windows-1252",
}
MARKS = {",": "comma", ".": "point", ";": "semicolon", "\t": "tab", "|": "bar", " ": "spaces"}
MOST_LISTED = 12


def mark(character: str, t: Words) -> str:
    return t(f"upload.marks.{MARKS[character]}") if character in MARKS else character


def header(reading: Reading | None, t: Words) -> str:
    if reading is None:
        return t("upload.automatic")
    return t("upload.found", value=reading.header_row or t("upload.none"))


def limits(t: Words) -> str:
    tables = core.tables
    return t("upload.limits", size=tables.MAX_BYTES // 2**20, rows=whole(tables.MAX_ROWS))


def summary(design: Design, doubts: int, t: Words) -> str:
    rows, columns = map(whole, design.X.shape)
    key = "upload.summary_with_doubts" if doubts else "upload.summary"
    return t(key, rows=rows, columns=columns, doubts=doubts)


def doubts(reading: Reading | None, design: Design | None, t: Words) -> list[str]:
    """What was skipped or changed, which the visitor should check."""
    lines = []
    for note in reading.notes[:MOST_LISTED] if reading else ():
        facts = {k: ENCODING_NAMES[str(v)] if k == "encoding" else v for k, v in note.facts.items()}
        lines.append(t(f"upload.notes.{note.code}", **facts))
    if design is None:
        return lines
    if design.rows_without_target:
        lines.append(t("upload.no_target", count=whole(design.rows_without_target)))
    for reason in dict.fromkeys(design.set_aside.values()):
        names = (name for name, why in design.set_aside.items() if why == reason)
        lines.append(t(f"upload.set_aside.{reason}", columns=_listed(names, t)))
    if design.merged:
        pairs = (f"{name} ({' = '.join(pair)})" for name, pair in design.merged.items())
        lines.append(t("upload.merged", columns=_listed(pairs, t)))
    return lines


def understood(reading: Reading, design: Design | None, t: Words) -> list[str]:
    if design is None:
        return []
    kinds = list(zip(design.sources, design.levels, strict=True))
    levels = Counter(source for source, level in kinds if level is not None)
    entries = {
        "numbers": [source for source, level in kinds if level is None],
        "one_hot": [f"{name} ({max(count, 2)})" for name, count in levels.items()],
        "units": [f"{name} ({unit})" for name, unit in reading.units.items()],
        "gaps": [f"{name} ({whole(count)})" for name, count in design.gaps.items()],
        "identical": [" ≡ ".join(group[:MOST_LISTED]) for group in design.identical],
    }
    return [
        t(f"upload.understood.{kind}", columns=_listed(names, t))
        for kind, names in entries.items()
        if names
    ]


def show(doubts: list[str], understood: list[str]) -> None:
    """As HTML, since Markdown would act on a header such as **x** or :red[x]."""
    styled = [(line, "color:var(--sl-sample)") for line in doubts] + [(s, "") for s in understood]
    items = "".join(f'<li style="{style}">{html.escape(line)}</li>' for line, style in styled)
    if items:
        st.html(f'<ul style="margin:0;overflow-wrap:anywhere">{items}</ul>')


def _listed(names: Iterable[str], t: Words) -> str:
    names = list(names)
    shown = t("upload.between").join(names[:MOST_LISTED])
    rest = len(names) - MOST_LISTED
    return t("upload.and_more", listed=shown, count=whole(rest)) if rest > 0 else shown
