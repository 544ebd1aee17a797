"""The largest allowed files, fitted in `paths` by one visitor and then by several at once."""

import asyncio
import json
import time
from collections.abc import Iterator, Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd

from scripts import harness

from .interactions import plain_interaction
from .measure import Row
from .visitor import visiting

# Five million cells each: the most columns, the most rows, and a shape between.
SHAPES = ((2_500, 2_000), (200_000, 25), (20_000, 250))
WIDEST_PAIR = (4_100, 1_200)  # about the widest of which the server takes two
AT_ONCE = 9
HOST_MEGABYTES = 690  # the least that Community Cloud gives


@dataclass(frozen=True)
class Outcome:
    peak_megabytes: float
    seconds: float
    fitted: int
    bystander_waits: list[float]


def _file(rows: int, columns: int) -> bytes:
    random = np.random.default_rng(rows)
    cells = random.integers(0, 9_999, (rows, columns))
    cells[:, -1] += cells[:, :10].sum(axis=1)
    return pd.DataFrame(cells).add_prefix("x").to_csv(index=False).encode()


def _peak_megabytes(server: harness.Server) -> float:
    status = Path(f"/proc/{server.pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6


async def _uploading(files: Sequence[bytes]) -> Outcome:
    """Everyone stays connected to the end, while a bystander moves a lead five times a second."""
    with harness.server() as server:
        async with AsyncExitStack() as room:
            bystander, *visitors = [
                await room.enter_async_context(visiting(server)) for _ in range(1 + len(files))
            ]
            await bystander.open(harness.address("paths"))
            for visitor in visitors:
                await visitor.open(harness.address("paths", "data=upload"))
            started, waits = time.monotonic(), []
            fits = asyncio.gather(
                *(v.upload(server, "large.csv", f) for v, f in zip(visitors, files, strict=True))
            )
            while not fits.done():
                waits.append(await bystander.touch_stage())
                await asyncio.sleep(0.2)
            await fits
            assert not any(visitor.errors for visitor in (bystander, *visitors))
            fitted = sum("refused" not in json.loads(visitor.payload) for visitor in visitors)
            return Outcome(_peak_megabytes(server), time.monotonic() - started, fitted, waits)


def run() -> Iterator[Row]:
    _, lone = asyncio.run(plain_interaction())
    files = [_file(*shape) for shape in SHAPES]
    cases = {f"{r:,} x {c:,}, alone": [file] for (r, c), file in zip(SHAPES, files, strict=True)}
    cases["{:,} x {:,}, two at once".format(*WIDEST_PAIR)] = [_file(*WIDEST_PAIR)] * 2
    cases[f"{AT_ONCE} at once"] = [files[number % len(files)] for number in range(AT_ONCE)]
    for name, sent in cases.items():
        seen = asyncio.run(_uploading(sent))
        peak, p95 = seen.peak_megabytes, float(np.percentile(seen.bystander_waits, 95))
        yield Row(
            f"{name}: peak memory ({seen.fitted} fitted, in {seen.seconds:.0f} s)",
            f"{peak:.0f} MB",
            f"the smallest host: {HOST_MEGABYTES} MB",
            f"{peak / HOST_MEGABYTES:.2f}",
            "< 1",
            peak < HOST_MEGABYTES,
        )
        yield Row(
            f"{name}: a bystander's p95 wait (longest {max(seen.bystander_waits):.0f} ms)",
            f"{p95:.0f} ms",
            f"one alone on the plain page: {lone:.0f} ms",
            f"{p95 / lone:.2f}",
            "",
            None,
        )
