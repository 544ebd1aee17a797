"""Choosing among k classes on a held-out share beta of m examples: guarantee and experiment."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ...arrays import Floats, Ints, checked
from ..finite import hoeffding_epsilon
from .sampling import (
    Estimate,
    frequency,
    generator,
    limit_work,
    mean,
    quantile,
    running_totals,
    tally,
    whole,
)
from .target import NoisyTarget

_TIE = 1e-12  # equal true errors, summed over different bins, differ by rounding


@dataclass(frozen=True)
class HoldoutTerms:
    """The terms of the guarantee; `training` has the classes along its last axis."""

    gamma: Floats
    selection: Floats
    training: Floats

    def excess(self, least_errors: ArrayLike) -> Floats:
        """The full bound on E_out of the choice, less the least E_out in any of the classes."""
        least = checked("least_errors", least_errors, 0, 1)
        return (least - least.min() + self.training).min(-1) + self.selection


@dataclass(frozen=True)
class SelectionRuns:
    """Errors of each class's fit by (beta, class, run), and the least true error in each class."""

    e_held: Floats
    e_out: Floats
    least_errors: Floats

    @property
    def chosen(self) -> Ints:
        """The index of the simplest class with the least held-out error."""
        return self.e_held.argmin(-2)

    @property
    def chosen_error(self) -> Floats:
        """The true error of the choice."""
        return np.take_along_axis(self.e_out, self.chosen[..., None, :], -2)[..., 0, :]

    def steps(self) -> Floats:
        """What gamma, 2 gamma and the full bound each limit, along a new first axis."""
        chosen = self.chosen_error
        misjudged = np.abs(self.e_held - self.e_out).max(-2)
        excess = np.maximum(chosen - self.least_errors.min(), 0)
        return np.stack([misjudged, chosen - self.e_out.min(-2), excess])

    def step_quantiles(self, delta: float) -> Estimate:
        """The 1 - delta quantile of each of the three `steps`."""
        return quantile(self.steps(), 1 - float(checked("delta", delta, 0, 1, strict=True)))

    def mean_excess(self) -> Estimate:
        """The mean true error of the choice, less the least in any class."""
        return mean(self.steps()[2])

    def worse_wins(self) -> Estimate:
        """How often the choice has a strictly higher true error than another of the fits."""
        return frequency((self.steps()[1] > _TIE).sum(-1), self.e_out.shape[-1])


def holdout_terms(m: int, beta: ArrayLike, class_sizes: ArrayLike, delta: float) -> HoldoutTerms:
    """gamma, 2 gamma and each class's training term; delta is halved between the two samples."""
    share = checked("beta", beta, 0, 1, strict=True)
    sizes = np.atleast_1d(checked("class_sizes", class_sizes, 1))
    risk = checked("delta", delta, 0, 1, strict=True) / 2
    unit = checked("m", m, 2)
    gamma = hoeffding_epsilon(unit, risk, len(sizes)) / np.sqrt(share)
    training = 2 * hoeffding_epsilon(unit, risk, sizes) / np.sqrt(1 - share[..., None])
    return HoldoutTerms(gamma, 2 * gamma, training)


def best_share(m: int, class_sizes: ArrayLike, least_errors: ArrayLike, delta: float) -> float:
    """The beta that minimises the full bound.

    For one class the bound is a/sqrt(beta) + b/sqrt(1 - beta) plus a constant, which is least
    where beta / (1 - beta) = (a/b)^(2/3). The best of those shares is the best of all.
    """
    even = holdout_terms(m, 0.5, class_sizes, delta)
    shares = 1 / (1 + (even.training / even.selection) ** (2 / 3))
    return float(shares[holdout_terms(m, shares, class_sizes, delta).excess(least_errors).argmin()])


def held_out_count(m: int, beta: ArrayLike) -> Ints:
    """beta m to the nearest example; each side of the split must keep at least one."""
    total = int(whole("m", m, 2))
    return whole("beta * m", np.rint(checked("beta", beta, 0, 1) * total), 1, total - 1)


def histogram_sizes(classes: int) -> Floats:
    """|H_i| for i = 1, ..., classes, where H_i holds every labelling of 2^i equal bins."""
    return np.exp2(2 ** np.arange(1, int(whole("classes", classes, 1, 9)) + 1))


def simulate_selection(
    target: NoisyTarget, m: int, beta: ArrayLike, classes: int, trials: int = 400, seed: int = 0
) -> SelectionRuns:
    """Fit each class of `histogram_sizes` by ERM and score it on the held-out examples.

    ERM is a vote in each bin, a tie giving 0. Every beta splits the same m examples of a run.
    """
    held = held_out_count(m, beta)
    bins = 2 ** len(histogram_sizes(classes))
    splits, position = np.unique(held, return_inverse=True)
    shape = (int(whole("trials", trials, 2)), int(m))
    limit_work(shape[0], max(m, (held.size + 1) * bins))
    random = generator(seed)
    x = random.random(shape)
    labels = target.label(x, random)

    # The examples are cut at every split, and each piece is reduced to its votes by (bin, run).
    cells = (x * bins).astype(np.int32) + np.int32(bins) * labels
    votes = np.empty((len(splits) + 1, bins, shape[0]), np.int32)
    for layer, piece in zip(votes, np.split(cells, splits, axis=1), strict=True):
        counts = tally(piece, 2 * bins)
        layer[:] = (counts[:, bins:] - counts[:, :bins]).T
    running_totals(votes)
    held_votes, training_votes = votes[:-1], votes[-1] - votes[:-1]
    held_positives = (held_votes.sum(1) + splits[:, None]) // 2

    e_held, e_out, least = [], [], []
    for level in range(int(classes), 0, -1):
        edges = np.linspace(0, 1, 2**level + 1)
        if_zero, if_one = (np.diff(target.error_up_to(edges, label)) for label in (0, 1))
        ones = training_votes > 0
        e_held.append(
            (held_positives - np.einsum("sbr,sbr->sr", held_votes, ones)) / splits[:, None]
        )
        e_out.append(if_zero.sum() + (if_one - if_zero) @ ones)
        least.append(np.minimum(if_zero, if_one).sum())
        held_votes = held_votes[:, ::2] + held_votes[:, 1::2]
        training_votes = training_votes[:, ::2] + training_votes[:, 1::2]
    return SelectionRuns(
        np.stack(e_held[::-1], 1)[position],
        np.stack(e_out[::-1], 1)[position],
        np.array(least[::-1]),
    )
