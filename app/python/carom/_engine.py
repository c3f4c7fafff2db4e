"""What every use of the compiled engine needs: scenes, arguments, warnings and progress."""
from __future__ import annotations

import json
import os
import sys
import time
import warnings
from typing import Any, Callable, Mapping, TypeVar, Union

import numpy as np
import numpy.typing as npt

from . import _core
from ._core import SceneError

Array = npt.NDArray[np.float64]
Source = Union[str, "os.PathLike[str]", Mapping[str, Any]]
Result = TypeVar("Result")

QUIET_SECONDS = 2


class SceneWarning(UserWarning):
    """Something was odd about a scene or its run, such as an unknown field."""


def built_in_scenes() -> list[str]:
    """The names that Simulation takes in place of a file."""
    return _core.Run.built_in_scenes()


def number(value: Any, what: str) -> float:
    try:
        return float(value)
    except (TypeError, ValueError, OverflowError):
        raise SceneError(f"{what}: expected a number, but found {value!r:.60}") from None


def numbers(values: Any, what: str) -> list[float]:
    """A list of one dimension."""
    try:
        # Asking whether something is a Mapping is slow, and a controller sets a list in every step.
        if type(values) is not list and (getattr(values, "ndim", 1) != 1 or isinstance(values, (str, bytes, Mapping))):
            raise TypeError
        return list(map(float, values))
    except (TypeError, ValueError, OverflowError):
        raise SceneError(f"{what}: expected a list of numbers, but found {values!r:.60}") from None


def read_only(values: Any) -> Array:
    """So that `sim["bob"].position[0] = 1` fails, where it would change only a copy."""
    array = np.array(values, dtype=np.float64)
    array.flags.writeable = False
    return array


def _plain(value: Any) -> Any:
    if isinstance(value, (np.ndarray, np.generic)):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, type):
        raise TypeError(f"{value.__name__} is a class; write {value.__name__}()")
    return os.fspath(value)


def _json_of(scene: Any) -> str:
    try:
        return json.dumps(scene, default=_plain, allow_nan=False)
    except (TypeError, ValueError, RecursionError) as error:
        raise SceneError(f"the scene holds something that a scene file cannot: {error}") from None


class _Progress:
    """A line on standard error, for a person who has been waiting."""

    def __init__(self) -> None:
        self.began: float | None = None
        self.is_shown = False

    def __call__(self, share: float) -> None:
        self.began = self.began or time.monotonic()
        if time.monotonic() > self.began + QUIET_SECONDS and sys.stderr and (sys.stderr.isatty() or "ipykernel" in sys.modules):
            self.is_shown = True
            print(f"\rCarom: {share:4.0%}", end="", file=sys.stderr, flush=True)

    def end(self) -> None:
        if self.is_shown:
            print("\r" + " " * 11, end="\r", file=sys.stderr, flush=True)
        self.began, self.is_shown = None, False


class Engine:
    """One run of the engine, with how many of its warnings have been passed on."""

    def __init__(self, core: _core.Run, warned: int = 0) -> None:
        self.core = core
        self._warned = warned
        self._progress = core.progress = _Progress()

    @staticmethod
    def load(source: Source, parameters: Mapping[str, float]) -> Engine:
        is_named = isinstance(source, (str, os.PathLike))
        engine = Engine(_core.Run.load(os.fspath(source)) if is_named else _core.Run.parse(_json_of(source)))  # type: ignore[arg-type]
        if parameters:
            engine.restart(parameters)
        engine.warn()
        return engine

    def restart(self, parameters: Mapping[str, float]) -> None:
        self.core.restart([_core.Parameter(name, number(value, name)) for name, value in parameters.items()])

    def copy(self) -> Engine:
        return Engine(self.core.copy(), self._warned)

    def call(self, method: Callable[..., Result], *arguments: Any) -> Result:
        """For a method that may take long, or give a warning."""
        try:
            result = method(*arguments)
        finally:
            if self._progress.began:
                self._progress.end()
        self.warn()
        return result

    def warn(self) -> None:
        for message in self.core.warnings(self._warned):
            self._warned += 1
            warnings.warn(message, SceneWarning, stacklevel=4)

    def __reduce__(self) -> tuple[Any, ...]:
        return _replayed, (self.core.history(), self.core.time())


def _replayed(history: str, moment: float) -> Engine:
    core = _core.Run.parse(history)
    engine = Engine(core)
    core.go_to(moment)
    engine._warned = len(core.warnings(0))
    return engine
