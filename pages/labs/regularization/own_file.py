"""One visitor's file, their choices about it, and what was last computed from them."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any
from uuid import uuid4

import core
from core.errors import CoreError, TooLargeError

from . import server_room

if TYPE_CHECKING:
    from core.tables import Design, Reading


# Until it is read, a file is taken to need this many times its size: itself, a table and a design.
_EXPANSION = 4
# A fit holds this many Gram matrices. Past this side they outgrow the room kept for any one job.
_GRAM_COPIES, _WIDE_SIDE = 5, 1200


@dataclass(eq=False)
class OwnFile:
    """Lives in the visitor's session and nowhere else."""

    filename: str = ""
    content: bytes = field(default=b"", repr=False)
    is_held: bool = False
    turned_away: bool = False
    options: dict[str, Any] = field(default_factory=dict)  # overrides for `read_file`
    # target, left_out, categories, match_case
    choices: dict[str, Any] = field(default_factory=dict)
    identity: str = ""
    is_connected: Callable[[], bool] = field(default=lambda: True, repr=False)
    _last: dict[str, tuple[Hashable, Any]] = field(default_factory=dict, repr=False)

    def hold(self, filename: str, content: bytes) -> None:
        """A corrected file, under the same name, keeps the settings of the one before it."""
        if filename != self.filename:
            self.options, self.choices = {}, {}
        self.forget()
        self.filename, self.content, self.is_held = filename, content, True
        self.identity, self.turned_away = uuid4().hex, False
        self._stay(_EXPANSION * self._file_weight())  # a file that waits its turn takes room too

    def forget(self) -> None:
        self.content, self.is_held, self._last = b"", False, {}
        server_room.leave(self)

    @property
    def key(self) -> str:
        return repr((self.identity, self.options, self.choices))

    def reading(self) -> Reading:
        def read() -> Reading:
            reading = core.tables.read_file(self.content, self.filename, **self.options)
            # Until there is a design, it is taken to be as large as the table.
            self._stay(self._footprint(reading.frame.size, *reading.frame.shape))
            self._refuse_if_turned_away()
            return reading

        self._refuse_if_turned_away()
        return self._remembered("reading", repr(self.options), read, self._file_weight())

    def sheets(self) -> tuple[str, ...]:
        """Known even when the chosen sheet is unreadable, so that another can be chosen."""

        def names() -> tuple[str, ...]:
            return core.tables.sheet_names(self.content, self.filename)

        try:
            return self.reading().sheets
        except CoreError:
            return self._remembered("sheets", None, names, self._file_weight())

    def target(self) -> str:
        frame, chosen = self.reading().frame, self.choices.get("target")
        if chosen in core.tables.possible_targets(frame):
            return str(chosen)
        return self._remembered("target", self.key, lambda: core.tables.likely_target(frame), 0)

    def listed(self, choice: str) -> list[str]:
        """The columns of a choice that the table, as it is now read, still has."""
        return [name for name in self.choices.get(choice, ()) if name in self.reading().frame]

    def design(self) -> Design:
        frame, target = self.reading().frame, self.target()

        def make() -> Design:
            design = core.tables.make_design(
                frame,
                target,
                frame.columns.drop(self.listed("left_out")),
                categories=self.listed("categories"),
                match_case=self.choices.get("match_case", False),
            )
            server_room.book(self, self._footprint(frame.size, *design.X.shape))
            return design

        return self._remembered("design", self.key, make, 8 * frame.size)

    def remember[Result](self, key: Hashable, compute: Callable[[], Result]) -> Result:
        return self._remembered("result", (self.key, key), compute, self.design().X.nbytes)

    def _footprint(self, cells: int, rows: int, features: int) -> int:
        beyond_usual = _GRAM_COPIES * max(min(rows, features) ** 2 - _WIDE_SIDE**2, 0)
        return len(self.content) + 8 * (cells + rows * features + beyond_usual)

    def _stay(self, size: int) -> None:
        """Book room, or give the file up."""
        try:
            server_room.book(self, size)
        except TooLargeError:
            self.content, self.turned_away = b"", True
            server_room.leave(self)

    def _refuse_if_turned_away(self) -> None:
        if self.turned_away:
            raise TooLargeError("server_full")

    def _file_weight(self) -> int:
        """A small workbook can unpack to a large one."""
        packing = 20 if self.content.startswith(b"PK") else 1
        return min(len(self.content) * packing, core.tables.MAX_BYTES)

    def _remembered[Result](
        self, slot: str, key: Hashable, compute: Callable[[], Result], weight: int
    ) -> Result:
        """The last outcome for each slot is kept, a refusal included."""
        last = self._last  # which `forget` may replace from another visitor's thread
        if slot not in last or last[slot][0] != key:
            last.pop(slot, None)
            try:
                with server_room.turn(weight):
                    last[slot] = key, compute()
            except CoreError as error:
                last[slot] = key, _without_frames(error)
        outcome = last[slot][1]
        if isinstance(outcome, CoreError):
            raise _without_frames(outcome)
        return outcome


def _without_frames(error: CoreError) -> CoreError:
    """A traceback would keep the reader's large arrays alive."""
    return type(error)(error.code, **error.facts)
