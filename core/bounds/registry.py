"""Every bound of the calculator. m is the growth function, M the number of hypotheses."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from .bound import Bound, Claim, Problem
from .hypergeometric import Hypergeometric
from .lower import LowerBound


@dataclass(frozen=True, kw_only=True)
class Formula(Bound):
    """epsilon = width(n, b, r) for the budget b = ln(factor count / delta) and training error r.

    `evidence(n, epsilon, r)` is the inverse of `width`; the two default to Hoeffding's. A bound
    with an `offset(n, ln count)` adds that to epsilon, and leaves the count out of its budget.
    """

    claim: Claim
    reads: tuple[str, ...]
    latex: str
    source: str
    factor: float = 1
    points: Callable[[Floats], Floats] = lambda n: 2 * n  # where m is taken
    width: Callable[[Floats, Floats, float], Floats] = lambda n, b, r: np.sqrt(b / (2 * n))
    evidence: Callable[[Floats, Floats, float], Floats] = lambda n, e, r: 2 * n * e**2
    offset: Callable[[Floats, Floats], Floats] | None = None
    min_n: float = 1.0

    def ln_count(self, n: Floats, problem: Problem) -> Floats:
        if "growth" in self.reads:
            return problem.ln_m(self.points(n))
        count = problem.hypotheses if "hypotheses" in self.reads else 1
        return np.log(np.asarray(count, dtype=np.float64)) + np.zeros_like(n)

    def _offset_and_complexity(self, n: Floats, problem: Problem) -> tuple[Floats, Floats]:
        ln_count, ln_factor = self.ln_count(n, problem), np.log(self.factor)
        if self.offset:
            return self.offset(n, ln_count), np.asarray(ln_factor)
        return np.zeros(()), ln_factor + ln_count

    def _epsilon(self, n: Floats, delta: Floats, problem: Problem) -> Floats:
        offset, complexity = self._offset_and_complexity(n, problem)
        return offset + self.width(n, complexity - np.log(delta), problem.train_error)

    def _ln_delta(self, n: Floats, epsilon: Floats, problem: Problem) -> Floats:
        offset, complexity = self._offset_and_complexity(n, problem)
        return complexity - self.evidence(n, np.maximum(epsilon - offset, 0), problem.train_error)


_FINITE, _VC = ("hypotheses",), ("d", "growth")
_LFD = "Abu-Mostafa, Magdon-Ismail & Lin, Learning From Data"
_FML = "Mohri, Rostamizadeh & Talwalkar, Foundations of Machine Learning"

BOUNDS: dict[str, Bound] = {
    "hoeffding": Formula(
        claim="two_sided",
        reads=(),
        latex=r"\sqrt{\frac{1}{2\,N} \ln\frac{2}{\delta}}",
        source=f"{_LFD}, §1",
        factor=2,
    ),
    "union": Formula(
        claim="two_sided",
        reads=_FINITE,
        latex=r"\sqrt{\frac{1}{2\,N} \ln\frac{2\,M}{\delta}}",
        source=f"{_LFD}, §1",
        factor=2,
    ),
    "vc": Formula(
        claim="two_sided",
        reads=_VC,
        latex=r"\sqrt{\frac{8}{N} \ln\frac{4\,m(2N)}{\delta}}",
        source=f"{_LFD}, §2",
        factor=4,
        width=lambda n, b, r: np.sqrt(8 * b / n),
        evidence=lambda n, e, r: n * e**2 / 8,
    ),
    "rademacher": Formula(
        claim="one_sided",
        reads=_VC,
        latex=r"\sqrt{\frac{2\ln(2\,N\,m(N))}{N}} + \sqrt{\frac{2}{N} \ln\frac{1}{\delta}}"
        r" + \frac{1}{N}",
        source=f"{_LFD}, §2",
        points=lambda n: n,
        width=lambda n, b, r: np.sqrt(2 * b / n),
        evidence=lambda n, e, r: n * e**2 / 2,
        offset=lambda n, ln_m: np.sqrt(2 * (np.log(2 * n) + ln_m) / n) + 1 / n,
    ),
    "parrondo": Formula(
        claim="one_sided",
        reads=_VC,
        latex=r"\frac{1}{N} + \frac{1}{N} \sqrt{1 + N \ln\frac{6\,m(2N)}{\delta}}",
        source=f"{_LFD}, §2",
        factor=6,
        width=lambda n, b, r: (1 + np.sqrt(1 + n * b)) / n,
        evidence=lambda n, e, r: n * e**2 - 2 * e,
    ),
    "devroye": Formula(
        claim="one_sided",
        reads=_VC,
        latex=r"\frac{1}{N-2} + \frac{1}{N-2} \sqrt{1 + \frac{N-2}{2} \ln\frac{4\,m(N^2)}{\delta}}",
        source=f"{_LFD}, §2",
        factor=4,
        points=lambda n: n**2,
        width=lambda n, b, r: (1 + np.sqrt(1 + (n - 2) * b / 2)) / (n - 2),
        evidence=lambda n, e, r: 2 * n * e**2 - 4 * e * (1 + e),
        min_n=3,
    ),
    "massart": Formula(
        claim="one_sided",
        reads=_VC,
        latex=r"\sqrt{\frac{2\ln m(N)}{N}} + \sqrt{\frac{1}{2\,N} \ln\frac{1}{\delta}}",
        source=f"{_FML}, §3",
        points=lambda n: n,
        offset=lambda n, ln_m: np.sqrt(2 * ln_m / n),
    ),
    "relative": Formula(
        claim="at_train_error",
        reads=(*_VC, "train_error"),
        latex=r"\frac{2}{N} \left(1 + \sqrt{1 + \frac{N\,r}{\ln(4\,m(2N)/\delta)}}\right)"
        r" \ln\frac{4\,m(2N)}{\delta}",
        source="Vapnik; Leboeuf, LeBlanc & Marchand, arXiv:2111.00062",
        factor=4,
        width=lambda n, b, r: 2 * (b + np.sqrt(b * (b + n * r))) / n,
        evidence=lambda n, e, r: n * e**2 / (4 * (r + e)),
    ),
    "hypergeometric": Hypergeometric(),
    "realizable": Formula(
        claim="consistent",
        reads=(*_FINITE, "train_error"),
        latex=r"\frac{1}{N} \ln\frac{M}{\delta}",
        source=f"{_FML}, §2",
        width=lambda n, b, r: b / n,
        evidence=lambda n, e, r: n * e,
    ),
    "blumer": Formula(
        claim="consistent",
        reads=(*_VC, "train_error"),
        latex=r"\frac{2}{N} \log_2\frac{2\,m(2N)}{\delta}",
        source="Blumer, Ehrenfeucht, Haussler & Warmuth, 1989",
        factor=2,
        width=lambda n, b, r: 2 * b / (n * np.log(2)),
        evidence=lambda n, e, r: n * e * np.log(2) / 2,
    ),
    "lower_realizable": LowerBound(
        spare=1,
        constant=32,
        power=1,
        max_epsilon=1 / 8,
        max_delta=1 / 100,
        latex=r"\min\left(\frac{d-1}{32\,N}, \frac{1}{8}\right)",
        source=f"{_FML}, §3",
    ),
    "lower_agnostic": LowerBound(
        spare=0,
        constant=320,
        power=2,
        max_epsilon=1 / 64,
        max_delta=1 / 64,
        latex=r"\min\left(\sqrt{\frac{d}{320\,N}}, \frac{1}{64}\right)",
        source=f"{_FML}, §3",
    ),
}
