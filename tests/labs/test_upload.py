"""How a visitor's file is held."""

import asyncio
import io
import re
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from weakref import WeakKeyDictionary

import numpy as np
import pytest
from starlette.requests import Request

from core import tables
from core.errors import CoreError
from pages.labs.regularization import server_room, upload
from pages.labs.regularization.own_file import OwnFile
from tests.labs.scenes import check, lab_of
from ui import staging
from ui.lab import Attachment
from ui.settings import Values
from ui.words import words


def held(columns=3, rows=30):
    numbers = np.random.default_rng(0).normal(size=(rows, columns))
    lines = [[f"c{j}" for j in range(columns)], *numbers.tolist()]
    own = OwnFile()
    own.hold("it's.csv", "\n".join(";".join(map(str, line)) for line in lines).encode())
    return own


def request_with(own):
    lab = lab_of("selection")
    values = Values(lab.defaults | {"data": "upload"}, Attachment(own.key, own))
    return staging.Request.of(lab, values, "en")


def test_the_largest_upload_is_never_spooled_to_disk():
    head = b'--edge\r\nContent-Disposition: form-data; name="f"; filename="a.csv"\r\n\r\n'
    body = head + b"1" * tables.MAX_BYTES + b"\r\n--edge--\r\n"
    scope = {"type": "http", "headers": [(b"content-type", b"multipart/form-data; boundary=edge")]}

    async def receive():
        return {"type": "http.request", "body": body}

    async def storage():
        async with Request(scope, receive).form() as form:
            return type(form["f"].file._file)

    with ThreadPoolExecutor(1) as pool:  # Playwright may hold this thread's event loop
        assert pool.submit(asyncio.run, storage()).result() is io.BytesIO


def test_a_corrected_file_keeps_the_settings_and_another_does_not():
    own = held()
    own.choices |= {"target": "c0", "left_out": ["c1", "gone"]}
    first = own.key
    own.hold(own.filename, own.content)
    assert (own.design().target, own.design().names) == ("c0", ("c2",))
    assert own.key != first
    own.hold("other.csv", own.content)
    assert own.design().names == ("c0", "c1")


def test_a_result_lasts_until_its_key_or_the_design_changes():
    own = held()
    first = own.remember(1, object)
    assert own.remember(1, object) is first
    own.choices["target"] = "c0"
    assert own.remember(1, object) is not first


@pytest.fixture
def small_server(monkeypatch):
    """Room for one table of 10 columns and 4,000 rows."""
    monkeypatch.setattr(server_room, "_booked", WeakKeyDictionary())
    monkeypatch.setattr(server_room, "HELD_BYTES", 4_000_000)


def test_a_full_server_turns_large_files_away_until_there_is_room(small_server):
    first, second = held(10, 4000), held(10, 4000)
    assert second.content == b""  # before either has had its turn
    with pytest.raises(CoreError, match="server full"):
        second.design()
    assert held().design().names == ("c0", "c1")
    assert len(first.design().y) == 4000
    first.forget()
    assert len(held(10, 4000).design().y) == 4000


def test_a_closed_tab_gives_up_its_file_only_when_the_room_is_needed(small_server):
    closed = held(10, 4000)
    closed.is_connected = lambda: False
    assert held().design().names and closed.is_held
    assert len(held(10, 4000).design().y) == 4000
    assert not closed.is_held


def test_a_small_file_with_a_large_design_needs_room_too_and_can_be_narrowed(small_server):
    own = OwnFile()
    own.hold(
        "a.csv",
        ("town,x,y\n" + "".join(f"t{i % 300}t,{i % 7},{i % 11}\n" for i in range(3000))).encode(),
    )
    with pytest.raises(CoreError, match="server full"):
        own.design()
    own.choices["left_out"] = ["town"]
    assert own.design().names == ("x",)


def test_the_widest_fit_books_its_working_memory_and_an_empty_server_has_room_for_it():
    own = OwnFile(content=bytes(tables.MAX_BYTES))
    cells, columns = tables.MAX_CELLS, tables.MAX_COLUMNS
    widest = own._footprint(cells, cells // columns, columns)
    tallest = own._footprint(cells, tables.MAX_ROWS, cells // tables.MAX_ROWS)
    assert widest <= server_room.HELD_BYTES < widest + tallest
    assert 2 * tallest <= server_room.HELD_BYTES


@pytest.mark.parametrize(("columns", "rows"), [(2, 10), (40, 10), (3, 30)])
def test_small_and_wide_files_give_whole_scenes(columns, rows):
    assert f"of {columns - 1} features" in check(request_with(held(columns, rows))).answer.at(0)


def test_too_wide_a_file_is_refused_before_resampling():
    with pytest.raises(CoreError, match="too wide to resample"):
        request_with(held(402, 10)).scene()


def test_the_shown_code_makes_the_same_design(tmp_path, monkeypatch):
    own = held()
    own.options, own.choices = {"separator": ";", "sheet": None}, {"left_out": ["c1"]}
    monkeypatch.chdir(tmp_path)
    Path(own.filename).write_bytes(own.content)
    remade = eval(upload.design_code(request_with(own).values), {"tables": tables})
    np.testing.assert_array_equal(remade.X, own.design().X)


def test_every_refusal_and_note_of_the_reader_is_worded():
    source = "".join(path.read_text("utf-8") for path in Path(tables.__file__).parent.glob("*.py"))
    t = words("en", "upload")
    assert [c for c in re.findall(r'Error\(\s*"(\w+)"', source) if not t.get(f"errors.{c}")] == []
    assert all(t.get(f"upload.notes.{code}") for code in re.findall(r'Note\(\s*"(\w+)"', source))
    assert set(t.section("upload.set_aside")) == set(tables.screening.Reason.__args__)


def test_large_files_take_turns_and_small_ones_do_not_wait():
    large, done = held(10, 8000), threading.Event()
    waiting = threading.Thread(target=lambda: (large.design(), done.set()))
    with server_room._TURN:
        waiting.start()
        assert held().design().names == ("c0", "c1")
        assert not done.wait(0.5)
    waiting.join()
    assert done.is_set()
