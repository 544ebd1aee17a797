"""What both softmax labs share: the choice of examples, and the map of their classes."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import accumulate, combinations, pairwise
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from core import softmax
from ui import figure
from ui.live import Live
from ui.markup import Phrase
from ui.numbers import given
from ui.scene import Plotly
from ui.settings import Choice, Number, Seed, Setting, Values
from ui.words import Words

# The map is drawn from 0 to SIDE whatever the units, so a probe's place suits every sample and a
# vertex travels as a short integer.
SIDE = 1000
LEVELS = (0.7, 0.9, 0.99)
VEILS = (1 / 2, 1 / 3, 1 / 4)  # laid over one another, they leave evenly spaced shades
GLYPHS = "●■▲◆✚★"  # figure.SYMBOLS, as text
_TICK_STRIDES = np.outer(10.0 ** np.arange(-1, 4), [1, 2, 5]).ravel()
_PAIRS = {
    name: {"-".join(c.rsplit("_", 1)[0] for c in pair): pair for pair in combinations(columns, 2)}
    for name, columns in softmax.MEASUREMENTS.items()
}


def sample_settings(
    when: Callable[[Values], bool] = lambda v: True, *, folded: bool = False
) -> list[Setting]:
    def showing(name: str) -> Callable[[Values], bool]:
        return lambda v: when(v) and v.data == name

    settings = [
        Choice("data", "penguins", (*_PAIRS, "blobs"), buttons=True, when=when),
        Choice(
            "penguins", "bill_length-bill_depth", [*_PAIRS["penguins"]], when=showing("penguins")
        ),
        Choice("iris", "petal_length-petal_width", [*_PAIRS["iris"]], when=showing("iris")),
        Number("classes", 4, 2, 6, step=1, when=showing("blobs")),
        Number("spread", 1.0, 0.2, 2.0, step=0.1, when=showing("blobs")),
    ]
    return [*(replace(s, folded=folded) for s in settings), Seed(when=showing("blobs"))]


@dataclass(frozen=True, eq=False)
class Plane:
    sample: softmax.Sample
    source: str  # the Python that makes the sample
    columns: Sequence[str]

    @cached_property
    def X(self) -> np.ndarray:
        return self.sample.X

    @cached_property
    def box(self) -> np.ndarray:
        room = np.ptp(self.X, axis=0) * [0.05, 0.1]
        return np.array([self.X.min(axis=0) - room, self.X.max(axis=0) + room])

    @cached_property
    def separation(self) -> softmax.Separation:
        return softmax.separation(self.X, self.sample.labels)

    def log_likelihood(self, theta: np.ndarray) -> np.ndarray:
        return softmax.log_likelihood(softmax.class_scores(theta, self.X), self.sample.labels)

    def to_map(self, X: np.ndarray) -> np.ndarray:
        return np.rint(SIDE * (X - self.box[0]) / (self.box[1] - self.box[0])).astype(int)

    def from_map(self, place: ArrayLike) -> np.ndarray:
        return self.box[0] + np.asarray(place) / SIDE * (self.box[1] - self.box[0])

    def names(self, t: Words) -> list[str]:
        return [t.get(f"species.{name}") or t("blob", number=name) for name in self.sample.classes]

    def legend(self, t: Words) -> list[Phrase]:
        """Each class's name, with the colour and the shape of its points."""
        return [
            Phrase(f"[[series{j + 1}|{GLYPHS[j]}]] <<name>>", {"name": name})
            for j, name in enumerate(self.names(t))
        ]

    def axes(self, t: Words) -> tuple[Plotly, Plotly]:
        """Axes of the map that read in the units of measurement."""
        axes = []
        for column, (low, high) in zip(self.columns, self.sample.in_units(self.box).T, strict=True):
            stride = _TICK_STRIDES[np.searchsorted(_TICK_STRIDES, (high - low) / 7)]
            ticks = stride * np.arange(np.ceil(low / stride), high / stride)
            marks = {
                "tickvals": SIDE * (ticks - low) / (high - low),
                "ticktext": given(ticks).values,
            }
            axes.append(figure.axis(t(f"columns.{column}"), (0, SIDE), showgrid=False, **marks))
        return axes[0], axes[1]

    def shading(self, thetas: np.ndarray) -> list[Plotly]:
        """For one theta at each step: every class's region, deeper past each of LEVELS."""
        wins = softmax.decision_regions(thetas, self.box)
        sure = softmax.confident_regions(thetas, self.box, LEVELS)
        layers: list[tuple[Any, str, float]] = [
            (wins[:, [j]], figure.SERIES[j], 0.28) for j in range(wins.shape[1])
        ]
        # Each level is one veil over the map, with a hole wherever a class is that sure: far fewer
        # traces than a shade for each class and level. The veil winds the other way from its holes.
        veil = self.from_map([(0, 0), (0, SIDE), (SIDE, SIDE), (SIDE, 0)])
        for holes, opacity in zip(np.moveaxis(sure, -1, 0), VEILS, strict=True):
            layers.append(([[veil, *step] for step in holes], figure.PAPER, opacity))
        shades = [
            figure.area(*self._outline(polygons), colour, opacity=opacity, width=0, fill="toself")
            for polygons, colour, opacity in layers
        ]
        return [*shades, self.borders(thetas, figure.faint(figure.INK, 0.6), width=1.3)]

    def borders(self, thetas: np.ndarray, colour: str, **style: Any) -> Plotly:
        """The lines on which the two best classes tie."""
        segments = softmax.boundaries(thetas, self.box)
        return figure.line(*self._outline(segments), colour, **style)

    def _outline(self, polygons: Iterable[Iterable[np.ndarray]]) -> tuple[Any, Any]:
        """The x and y that draw each step's polygons. What never moves is sent, and drawn, once."""
        shapes = [list(parts) for parts in polygons]
        pieces = [piece for parts in shapes for piece in parts]
        placed = self.to_map(np.concatenate(pieces)).T.astype(object)
        broken = np.insert(placed, np.cumsum([*map(len, pieces)]), np.array(None), axis=1).tolist()
        ends = list(accumulate((sum(map(len, parts)) + len(parts) for parts in shapes), initial=0))
        lines = [[line[start : stop - 1] for start, stop in pairwise(ends)] for line in broken]
        still = all(step == line[0] for line in lines for step in line)
        x, y = (line[0] if still else Live(line) for line in lines)
        return x, y

    def examples(self, t: Words, size: float) -> list[Plotly]:
        dots, places = [], []
        for j in range(len(self.sample.classes)):
            x, y = self.to_map(self.X[self.sample.labels == j]).T
            colour = figure.faint(figure.SERIES[j], 0.85)
            dots.append(figure.dots(x, y, colour, symbol=figure.SYMBOLS[j], size=size))
            # A name goes on the side of its class that faces away from the others.
            height = y.max() + 45 if y.mean() > SIDE / 2 else y.min() - 45
            places.append((np.clip(np.median(x), 120, SIDE - 120), height))
        names = [f"<b>{name}</b>" for name in self.names(t)]
        x, y = np.transpose(places)
        return [*dots, figure.labels(x, y, names, figure.SERIES, "middle center")]

    def code(self, body: str) -> str:
        opening = f"from shatterlab.core import softmax\n\nsample = softmax.{self.source}\n"
        return f"{opening}X, labels = sample.X, sample.labels{body}"


def plane_of(v: Values) -> Plane:
    if v.data == "blobs":
        return _blobs(v.classes, v.spread, v.seed)
    return _measured(v.data, *_PAIRS[v.data][v[v.data]])


@lru_cache(maxsize=32)
def _blobs(*shape: Any) -> Plane:
    return Plane(softmax.blobs(*shape), f"blobs{shape}", ("first", "second"))


@lru_cache(maxsize=12)
def _measured(*table: str) -> Plane:
    return Plane(softmax.measured(*table), f"measured{table}", table[1:])
