"""The panel in which a visitor gives a lab their own file."""

from collections.abc import Callable, Hashable, Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

import streamlit as st
from starlette.formparsers import MultiPartParser
from streamlit import runtime
from streamlit.runtime.scriptrunner import get_script_run_ctx

import core
from core.errors import CoreError
from ui import visit
from ui.lab import Attachment
from ui.settings import Values
from ui.words import Words

from . import upload_report
from .own_file import OwnFile

if TYPE_CHECKING:
    from core.tables import Design, Reading

PREVIEW_ROWS = 6
PREVIEW_COLUMNS = 100
LAST_HEADER_LINE = 10_000
AUTOMATIC = "[auto]"  # no sheet can have this name
# The uploader's own words and the preview's toolbar exist only in English.
_STYLE = """<style>
.st-key-own-uploader [data-testid=stFileUploaderDropzoneInstructions],
.st-key-own-preview [data-testid=stElementToolbar] { display: none; }
.st-key-own-uploader [data-testid=stFileUploaderDropzone] button p { font-size: 0; }
.st-key-own-uploader [data-testid=stFileUploaderDropzone] button p::after {
  content: "%s"; font-size: 0.875rem; vertical-align: middle;
}
</style>"""

# Streamlit's upload route would write a file over 1 MB to a temporary file. It caps the request
# at `server.maxUploadSize` and a margin, so with this the whole of it stays in memory.
MultiPartParser.spool_max_size = 2 * st.get_option("server.maxUploadSize") * 2**20


def design_of(v: Values) -> Design:
    """The visitor's problem, or a `CoreError` that says what is missing or wrong."""
    if v.attachment is None:
        raise CoreError("file_needed")
    design: Design = v.attachment.content.design()
    return design


def remember[Result](v: Values, key: Hashable, compute: Callable[[], Result]) -> Result:
    """`compute()`, kept for this visitor alone until `key` or their design changes."""
    return v.attachment.content.remember(key, compute)


def design_code(v: Values) -> str:
    """A Python expression that makes the same design from the visitor's own copy of the file."""
    own: OwnFile = v.attachment.content
    options = "".join(f", {k}={value!r}" for k, value in own.options.items() if value is not None)
    return f"""tables.make_design(
    tables.read_table(open({own.filename!r}, "rb").read(), {own.filename!r}{options}),
    {own.target()!r},
    {list(dict.fromkeys(own.design().sources))!r},
    categories={own.listed("categories")!r},
    match_case={own.choices.get("match_case", False)},
)"""


def draw(v: Values, t: Words, below: Any) -> Attachment | None:
    own = st.session_state.setdefault("own_file", OwnFile())
    st.html(_STYLE % t("upload.choose"))
    if not own.is_held:
        _uploader(own, t)
        return None

    with st.container(horizontal=True, vertical_alignment="center", key="own-file"):
        st.text(own.filename, width="stretch")
        st.button(t("upload.remove"), key="own-remove", type="tertiary", on_click=_act(own.forget))
    reading = design = None
    # The stage words a refusal; the controls stay, so that the visitor can answer it.
    with suppress(CoreError), below, st.spinner(t("upload.reading"), show_time=True):
        reading = own.reading()
        design = own.design()
    if reading and (targets := core.tables.possible_targets(reading.frame)):
        st.selectbox(t("upload.target"), targets, **_bound(own.choices, "target", own.target(), t))
    doubts = upload_report.doubts(reading, design, t)
    if design:
        st.caption(upload_report.summary(design, len(doubts), t))

    with below, st.container(border=True, key="own-preview"):
        st.markdown(t("upload.heading"))
        _overrides(own, reading, t)
        if reading:
            _columns(own, reading, design, t)
            upload_report.show(doubts, upload_report.understood(reading, design, t))
            st.dataframe(
                reading.frame.iloc[:PREVIEW_ROWS, :PREVIEW_COLUMNS], hide_index=True, placeholder=""
            )
    return Attachment(own.key, own)


def _act(change: Callable[[], object]) -> Callable[[], None]:
    def callback() -> None:
        visit.current().acted = True
        change()

    return callback


def _uploader(own: OwnFile, t: Words) -> None:
    key = f"own-uploader-{own.identity}"

    def receive() -> None:
        if (file := st.session_state[key]) and (run := get_script_run_ctx()):
            own.is_connected = partial(runtime.get_instance().is_active_session, run.session_id)
            own.hold(file.name, file.getvalue())
            # Streamlit would keep every file that a session ever sent, removed or not.
            run.uploaded_file_mgr.remove_file(run.session_id, file.file_id)  # type: ignore[attr-defined]

    with st.container(key="own-uploader"):
        st.file_uploader(t("upload.label"), key=key, on_change=_act(receive))
    st.caption(upload_report.limits(t))


def _bound(store: dict[str, Any], name: str, value: Any, t: Words) -> dict[str, Any]:
    """Keywords for a widget whose value lives in `store`, and so outlives the widget."""
    key = f"own-{name}-{t.language}"

    def keep() -> None:
        entered = st.session_state[key]
        store[name] = None if name != "target" and entered == AUTOMATIC else entered

    st.session_state[key] = value
    return {"key": key, "on_change": _act(keep)}


def _overrides(own: OwnFile, reading: Reading | None, t: Words) -> None:
    def menu(name: str, options: Sequence[str], word: Callable[[str], str]) -> None:
        chosen = own.options.get(name)
        found = word(getattr(reading, name)) if reading and chosen is None else None
        automatic = t("upload.found", value=found) if found else t("upload.automatic")
        st.selectbox(
            t(f"upload.{name}"),
            [AUTOMATIC, *options],
            format_func=lambda option: automatic if option == AUTOMATIC else word(option),
            filter_mode=None,
            width=210,
            **_bound(own.options, name, chosen if chosen in options else AUTOMATIC, t),
        )

    sheets: tuple[str, ...] = ()
    with suppress(CoreError):
        sheets = own.sheets()
    with st.container(horizontal=True):
        if sheets:
            menu("sheet", sheets, str)
        else:
            menu("encoding", core.tables.ENCODINGS, upload_report.ENCODING_NAMES.__getitem__)
            menu("separator", core.tables.SEPARATORS, lambda mark: upload_report.mark(mark, t))
        menu("decimal", core.tables.DECIMAL_MARKS, lambda mark: upload_report.mark(mark, t))
        st.number_input(
            t("upload.header_row"),
            0,
            LAST_HEADER_LINE,
            placeholder=upload_report.header(reading, t),
            width=210,
            **_bound(own.options, "header_row", own.options.get("header_row"), t),
            value=None,
        )


def _columns(own: OwnFile, reading: Reading, design: Design | None, t: Words) -> None:
    for name, place in zip(("left_out", "categories"), st.columns(2), strict=True):
        place.multiselect(
            t(f"upload.{name}"),
            list(reading.frame.columns),
            placeholder=t("upload.none"),
            **_bound(own.choices, name, own.listed(name), t),
        )
    matching = own.choices.get("match_case", False)
    if matching or (design and design.merged):
        st.toggle(t("upload.match_case"), **_bound(own.choices, "match_case", matching, t))
