"""Many runs of one scene, on all cores."""
from __future__ import annotations

import warnings
from typing import Mapping, NamedTuple, Sequence

import numpy as np
import numpy.typing as npt

from . import _core
from ._engine import Array, Engine, SceneWarning, Source, number, numbers


def sweep(scene: Source, over: Mapping[str, npt.ArrayLike], /, time: float, **parameters: float) -> dict[str, Array]:
    """Runs the scene for `time` seconds with every combination of the values in `over`. Other keywords set parameters.

    It gives an array for each measure and each swept parameter, with an axis for each of those parameters.
    A run that fails, or a measure that gets no value, leaves NaN and a warning.
    """
    engine = Engine.load(scene, parameters)
    axes = {name: numbers(values, name) for name, values in over.items()}
    outcomes = engine.call(engine.core.sweep, [_core.Axis(*axis) for axis in axes.items()], number(time, "time"))
    table = np.array([outcome.measures for outcome in outcomes], dtype=np.float64)
    results = dict(zip(axes, np.meshgrid(*axes.values(), indexing="ij")))
    failures = [outcome.failure for outcome in outcomes if outcome.failure]
    if failures:
        warnings.warn(f"{len(failures)} of {len(outcomes)} runs failed: {failures[0]}", SceneWarning, stacklevel=2)
    for i, measure in enumerate(engine.core.measures()):
        results[measure.name] = table[:, i].reshape([len(values) for values in axes.values()])
        gaps = [outcome.gaps[i] for outcome in outcomes if outcome.gaps[i] and not outcome.failure]
        if gaps:
            warnings.warn(f"In {len(gaps)} of {len(outcomes)} runs, {gaps[0]}", SceneWarning, stacklevel=2)
    return results


class Fit(NamedTuple):
    """Each parameter's best value and its standard error, and the root mean square of the residuals."""
    values: dict[str, float]
    errors: dict[str, float]
    rms: float


def fit(scene: Source, t: npt.ArrayLike, data: Mapping[str, npt.ArrayLike], /, vary: str | Sequence[str], **parameters: float) -> Fit:
    """Adjusts the parameters in `vary` until each formula in `data` has its values at the times `t`, by least squares.

    Other keywords set parameters, and so the first guess. A value that is NaN is left out.
    """
    if not hasattr(data, "items"):
        raise _core.SceneError('data: expected a dict of formulas and their values, such as {"ball.y": heights}')
    engine = Engine.load(scene, parameters)
    names = [vary] if isinstance(vary, str) else list(vary)
    times = np.array(numbers(t, "t"))
    curves = []
    for formula, column in data.items():
        values = np.array(numbers(column, formula))
        if len(values) != len(times):
            raise _core.SceneError(f"{formula}: it has {len(values)} values for {len(times)} times")
        curves.append(_core.Curve(formula, times[~np.isnan(values)].tolist(), values[~np.isnan(values)].tolist()))
    estimate = engine.call(engine.core.fit, curves, names)
    return Fit(dict(zip(names, estimate.values)), dict(zip(names, estimate.errors)), estimate.rms)
