"""From a lab's settings to the bytes of its scene, with the cache that visitors share."""

import hashlib
from collections.abc import Hashable
from dataclasses import dataclass, field
from functools import lru_cache
from threading import Lock
from weakref import WeakValueDictionary

import numpy as np

from core.errors import CoreError

from .lab import Lab
from .markup import Phrase
from .scene import Scene
from .settings import Lead, Values
from .wire import encode
from .words import words

CACHED_SCENES = 160  # of at most 300 kB each


@dataclass(frozen=True)
class Staged:
    payload: bytes
    digest: str


@dataclass(frozen=True)
class Request:
    """All that a scene depends on. Where the lead stands is no part of that."""

    lab: Lab
    language: str
    identity: Hashable
    values: Values = field(compare=False)
    lead: Lead | None = field(compare=False)
    step: int = field(compare=False)

    @classmethod
    def of(cls, lab: Lab, values: Values, language: str) -> Request:
        identity: dict[str, Hashable] = dict(lab.write(values))
        lead, step = lab.lead(values), 0
        if lead:
            steps, step = lead.place(values)
            identity[lead.id] = steps.tobytes()
            values |= {lead.id: steps}
        private = values.attachment and values.attachment.key
        return cls(lab, language, (private, *identity.values()), values, lead, step)

    def scene(self) -> Scene:
        return self.lab.scene(self.values, words(self.language, self.lab.id))


def stage(request: Request) -> Staged:
    """Compute a scene, or the message that stands in for one that `core` refuses."""
    t = words(request.language, request.lab.id)
    try:
        scene = request.scene()
    except CoreError as error:
        return seal({"answer": t.error(error), "refused": True})
    shown = {
        k: v for k, v in vars(scene).items() if k not in ("data", "code", "downloads", "readout")
    }
    meanings = t.section("symbols")
    used = meanings if scene.symbols is None else scene.symbols
    symbols = [Phrase(f"${symbol}$ {meanings[symbol]}") for symbol in used]
    shown |= {"symbols": symbols, "words": t.section("stage")}
    if lead := request.lead:
        steps: np.ndarray = request.values[lead.id]
        shown["lead"] = {
            "id": lead.id,
            "label": t.phrase(f"controls.{lead.id}.label"),
            "steps": steps.tolist(),
            "readout": lead.show(steps) if scene.readout is None else scene.readout,
            "whole": steps.dtype.kind == "i",
            "typed": lead.typed,
            "playSeconds": lead.play_seconds,
        }
    return seal(shown)


def seal(shown: object) -> Staged:
    payload = encode(shown)
    return Staged(payload, hashlib.sha256(payload).hexdigest()[:16])


_cached = lru_cache(maxsize=CACHED_SCENES)(stage)
_turns: WeakValueDictionary[Request, Lock] = WeakValueDictionary()


def stage_shared(request: Request) -> Staged:
    """`stage` through the shared cache. A class that opens one link waits for one computation."""
    assert request.values.attachment is None, "a visitor's own data stay out of the shared cache"
    with _turns.setdefault(request, Lock()):
        return _cached(request)
