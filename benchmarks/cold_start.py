"""From starting a server to a chart in a new browser, against an app with one chart."""

import statistics
import time
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager

from playwright.sync_api import Browser

from scripts import harness

from .crowd import LABS
from .interactions import baseline
from .measure import Row

REPEATS = 9
MOST_RATIO = 1.5


def _seconds(
    browser: Browser, server: AbstractContextManager[harness.Server], address: str, chart: str
) -> float:
    with browser.new_context(**harness.SCREENS["desktop"]) as context:
        page, began = context.new_page(), time.perf_counter()
        with server as started:
            page.goto(started.url + address, wait_until="commit")
            page.wait_for_function(
                "chart => document.querySelector(chart)", arg=f"{chart} .main-svg"
            )
            return time.perf_counter() - began


def run(labs: Iterable[str] = LABS) -> Iterator[Row]:
    addresses = {"home page": "/"} | {lab: harness.address(lab) for lab in labs}
    plain: list[float] = []
    times: dict[str, list[float]] = {name: [] for name in addresses}
    with harness.chromium() as browser:
        for _ in range(REPEATS):  # in turns, so that a slow minute weighs on all alike
            plain.append(_seconds(browser, baseline("one_chart"), "/", ".js-plotly-plot"))
            for name, address in addresses.items():
                times[name].append(_seconds(browser, harness.server(), address, ".sl-plot"))
    theirs = statistics.median(plain)
    for name, seconds in times.items():
        ours = statistics.median(seconds)
        ratio = ours / theirs
        yield Row(
            name,
            f"{ours:.2f} s",
            f"one chart: {theirs:.2f} s",
            f"{ratio:.2f}",
            f"≤ {MOST_RATIO}",
            ratio <= MOST_RATIO,
        )
