"""A visitor who speaks Streamlit's websocket protocol as the browser does, without drawing."""

import asyncio
import json
import random
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any

import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Subprotocol

from scripts.harness import Server

_FINISHED = (ForwardMsg.FINISHED_SUCCESSFULLY, ForwardMsg.FINISHED_FRAGMENT_RUN_SUCCESSFULLY)
_CONTROLS = ("slider", "number_input", "selectbox", "button_group", "checkbox", "button")
_FRAME_KEYS = ("tabs-", "language", "present", "undo", "reset", "preset-")


@dataclass(frozen=True)
class Widget:
    kind: str
    proto: Any
    fragment: str


class Visitor:
    def __init__(self, socket: ClientConnection, seed: int) -> None:
        self.socket, self.random = socket, random.Random(seed)
        self.errors: list[str] = []
        self.widgets: dict[str, Widget] = {}
        self.states: dict[str, WidgetState] = {}
        self.page = self.page_hash = self.query = self.digest = ""
        self.payload = b""

    async def open(self, address: str) -> float:
        path, _, self.query = address.partition("?")
        self.page, self.page_hash, self.widgets, self.states = path.strip("/"), "", {}, {}
        return await self._rerun("")

    async def _rerun(self, fragment: str) -> float:
        """Milliseconds until the server has finished answering."""
        request = BackMsg()
        state = request.rerun_script
        state.page_name, state.page_script_hash = self.page, self.page_hash
        state.query_string, state.fragment_id = self.query, fragment
        state.widget_states.widgets.extend(self.states.values())
        self.states = {key: s for key, s in self.states.items() if not s.trigger_value}
        earlier, self.widgets = self.widgets, {}
        started = time.perf_counter()
        await self.socket.send(request.SerializeToString())
        async for frame in self.socket:
            assert isinstance(frame, bytes)
            message = ForwardMsg.FromString(frame)
            if message.HasField("script_finished") and message.script_finished in _FINISHED:
                self._forget_undrawn(earlier, message.metadata.run.fragment_ids)
                return 1000 * (time.perf_counter() - started)
            self._note(message)
        raise ConnectionError("the server closed the socket")

    def _forget_undrawn(self, earlier: dict[str, Widget], rerun: Sequence[str]) -> None:
        """Of the earlier widgets, only those outside the fragments that ran are still there."""
        kept = {key: w for key, w in earlier.items() if rerun and w.fragment not in rerun}
        self.widgets = kept | self.widgets

    def _note(self, message: ForwardMsg) -> None:
        if message.HasField("page_info_changed"):
            self.query = message.page_info_changed.query_string
        elif message.HasField("navigation"):
            self.page_hash = message.navigation.page_script_hash
        elif kind := message.delta.new_element.WhichOneof("type"):
            proto = getattr(message.delta.new_element, kind)
            if kind == "exception":
                self.errors.append(proto.type)
            elif kind in (*_CONTROLS, "bidi_component", "file_uploader"):
                self.widgets[proto.id] = Widget(kind, proto, message.delta.fragment_id)
                if getattr(proto, "set_value", False):
                    self.states.pop(proto.id, None)
            if kind == "bidi_component":
                header, _, payload = proto.bytes.partition(b"\n")
                self.digest, self.payload = json.loads(header)["digest"], payload or self.payload

    async def _set(self, widget: Widget, **value: Any) -> float:
        self.states[widget.proto.id] = WidgetState(id=widget.proto.id, **value)
        return await self._rerun(widget.fragment)

    async def upload(self, server: Server, name: str, content: bytes) -> float:
        """Choose a file in the uploader on show, and wait for its scene."""
        request = BackMsg()
        request.file_urls_request.file_names.append(name)
        await self.socket.send(request.SerializeToString())
        async for frame in self.socket:
            assert isinstance(frame, bytes)
            if offered := ForwardMsg.FromString(frame).file_urls_response.file_urls:
                break
        await asyncio.to_thread(_put, server, offered[0].upload_url, name, content)
        uploader = next(w for w in self.widgets.values() if w.kind == "file_uploader")
        file = {"name": name, "file_id": offered[0].file_id}
        return await self._set(uploader, file_uploader_state_value={"uploaded_file_info": [file]})

    async def touch_stage(self) -> float:
        """Release the lead at another step or, where there is none, move a point."""
        stage = next(w for w in self.widgets.values() if w.kind == "bidi_component")
        scene = json.loads(self.payload)
        if lead := scene.get("lead"):
            changes = {lead["id"]: self.random.choice(lead["steps"])}
        else:
            changes = self._moved_point(scene)
        lab = json.loads(stage.proto.bytes.partition(b"\n")[0])["lab"]
        event = {"seq": time.time(), "lab": lab, "have": self.digest, "changes": changes}
        return await self._set(stage, json_value=json.dumps({"event": event}))

    def _moved_point(self, scene: dict[str, Any]) -> dict[str, Any]:
        for board in filter(None, (block.get("board") for block in scene.get("main", ()))):
            setting, points = board["setting"], board["points"]
            if points:
                place = [self.random.uniform(*setting[axis]) for axis in "xy"]
                self.random.choice(points)[:2] = place
            return {setting["id"]: points}
        return {}

    async def touch_control(self) -> float:
        """Give one of the controls on show another value, or press one of the lab's buttons."""
        own = [
            widget
            for key, widget in self.widgets.items()
            if widget.kind in _CONTROLS and not key.split("-", 2)[2].startswith(_FRAME_KEYS)
        ]
        widget = self.random.choice(own)
        return await self._set(widget, **self._other_value(widget))

    def _other_value(self, widget: Widget) -> dict[str, Any]:
        proto, pick = widget.proto, self.random.choice
        match widget.kind:
            case "slider" if proto.options:
                return {"string_array_value": {"data": [pick(proto.options)]}}
            case "slider":
                steps = self.random.randint(0, round((proto.max - proto.min) / proto.step))
                return {"double_array_value": {"data": [proto.min + steps * proto.step]}}
            case "number_input":
                near = min(max(proto.value * self.random.uniform(0.5, 2), proto.min), proto.max)
                return {"double_value": round(near) if proto.data_type == proto.INT else near}
            case "selectbox":
                return {"string_value": pick(proto.options)}
            case "button_group":
                return {"string_array_value": {"data": [pick(proto.options).content]}}
            case "checkbox":
                return {"bool_value": pick([False, True])}
        return {"trigger_value": True}


def _put(server: Server, path: str, name: str, content: bytes) -> None:
    with requests.Session() as browser:
        token = browser.get(f"{server.url}/_stcore/health").cookies["_streamlit_xsrf"]
        files, headers = {"file": (name, content)}, {"X-Xsrftoken": str(token)}
        browser.put(server.url + path, files=files, headers=headers).raise_for_status()


@asynccontextmanager
async def visiting(server: Server, seed: int = 0) -> AsyncIterator[Visitor]:
    url = server.url.replace("http", "ws", 1) + "/_stcore/stream"
    protocols = [Subprotocol("streamlit")]
    async with connect(
        url, subprotocols=protocols, max_size=None, open_timeout=120, proxy=None
    ) as socket:
        yield Visitor(socket, seed)
