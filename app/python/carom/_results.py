"""What a simulation gives back."""
from __future__ import annotations

import os
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import numpy.typing as npt

from . import _notebook
from ._core import SceneError
from ._engine import Array, Engine, number, read_only

# The formula's name for each column of an object's states. Rotations have none.
COLUMNS = ("x", "y", "z", "vx", "vy", "vz", "rx", "ry", "rz", "wx", "wy", "wz")


class Contact(NamedTuple):
    """Where two things press on each other. A wall or a plane is `b`, and has no name. The force is on `a`."""
    a: str
    b: str
    position: Array
    normal: Array
    force: Array


class Impact(NamedTuple):
    """One collision. The impulse is on `a`, along the normal, which points toward it."""
    time: float
    a: str
    b: str
    position: Array
    normal: Array
    impulse: float


class JointForce(NamedTuple):
    """What a joint exerts: a force on each end, and a torque on the second about its anchor."""
    name: str
    forces: Array
    torque: Array


def impacts_between(engine: Engine, after: float, until: float) -> list[Impact]:
    return [Impact(each.time, each.a, each.b, read_only(each.position), read_only(each.normal), each.impulse)
            for each in engine.call(engine.core.impacts, after, until)]


def sides_of(size: tuple[int, int]) -> tuple[int, int]:
    if np.shape(size) != (2,) or not all(abs(number(side, "size")) < 1e6 for side in size):
        raise SceneError(f"size: expected a width and a height in pixels, but found {size!r:.60}")
    return int(size[0]), int(size[1])


class Picture:
    """A still. A notebook shows it, and `np.asarray` gives its rows of red, green, blue and alpha."""

    def __init__(self, png: bytes, pixels: npt.NDArray[np.uint8]) -> None:
        self.png = png
        self.pixels = pixels

    def save(self, path: str | os.PathLike[str]) -> None:
        if Path(path).suffix.lower() != ".png":
            raise SceneError(f"{path}: a picture's name ends in .png")
        Path(path).write_bytes(self.png)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> npt.NDArray[Any]:
        return np.array(self.pixels, dtype)

    def _repr_png_(self) -> bytes:
        return self.png


class States:
    """Arrays whose first axis is time, and whose last is x, y and z. They are NaN while an object is not there."""

    def __init__(self, states: Array) -> None:
        self.position, self.velocity, self.rotation, self.spin = (states[..., first:first + 3] for first in range(0, 12, 3))

    @property
    def rotation_matrix(self) -> Array:
        """It turns a vector from the object's frame to the box's."""
        matrix: Array = np.broadcast_to(np.eye(3), (*self.rotation.shape, 3))
        for axis, (i, j) in enumerate([(1, 2), (2, 0), (0, 1)]):
            angle = np.radians(self.rotation[..., axis])
            turn = np.zeros_like(matrix)
            turn[..., axis, axis] = 1
            turn[..., i, i] = turn[..., j, j] = np.cos(angle)
            turn[..., j, i], turn[..., i, j] = np.sin(angle), -np.sin(angle)
            matrix = turn @ matrix
        return matrix


class SoftStates(NamedTuple):
    """Of a cloth or a soft solid. The axes are time, vertex, and x, y and z."""
    vertices: Array
    velocities: Array


class Run(States):
    """The samples that `Simulation.run` took, at the times `t`.

    `run["bob"].position` is one object's, and `run.position` is all objects', in the order of `run.objects`.
    `run["flag"].vertices` is a soft body's. `run["bob.x"]` or `run["kinetic + potential"]` is any formula.
    """

    def __init__(self, engine: Engine, times: Array, objects: list[str], states: Array) -> None:
        super().__init__(states)
        self.t = times
        self.objects = objects
        self._engine = engine
        self._states = states
        self._places = {name: place for place, name in enumerate(objects)}
        self._formulas: dict[str, Array] = {}
        self._soft: dict[str, SoftStates] = {}

    def __getitem__(self, name: str | int) -> Any:
        if not isinstance(name, str):
            return States(self._states[:, name])
        if name in self._engine.core.soft_bodies():
            return self._soft_states(name)
        return States(self._states[:, self._places[name]]) if name in self._places else self.values(name)[0]

    def _soft_states(self, name: str) -> SoftStates:
        """They are found by running again."""
        if name not in self._soft:
            engine, meshes = self._engine.copy(), []
            for time in self.t:
                engine.call(engine.core.go_to, time)
                meshes.append(engine.core.mesh(name))
            self._soft[name] = SoftStates(np.array([np.frombuffer(mesh.vertices).reshape(-1, 3) for mesh in meshes]),
                                          np.array([np.frombuffer(mesh.velocities).reshape(-1, 3) for mesh in meshes]))
        return self._soft[name]

    def values(self, *formulas: str) -> list[Array]:
        """An array for each formula. Any that the samples do not hold are found together, by running again."""
        for formula in formulas:
            owner, _, column = formula.rpartition(".")
            if owner in self._places and column in COLUMNS:
                self._formulas[formula] = self._states[:, self._places[owner], COLUMNS.index(column)]
        wanted = [formula for formula in formulas if formula not in self._formulas]
        if wanted:
            found = self._engine.call(self._engine.core.values, wanted, self.t.tolist())
            self._formulas.update(zip(wanted, map(np.array, found)))
        return [self._formulas[formula] for formula in formulas]

    @property
    def impacts(self) -> list[Impact]:
        """Every collision during the run, found by running again."""
        return impacts_between(self._engine, self.t[0], self.t[-1])

    def to_pandas(self, *formulas: str) -> Any:
        """A table with a row for each time. Its columns are the formulas, or else each object's twelve numbers."""
        import pandas  # type: ignore[import]
        names = formulas or tuple(f"{name}.{column}" for name in self.objects for column in COLUMNS)
        return pandas.DataFrame(dict(zip(names, self.values(*names))), index=pandas.Index(self.t, name="t"))

    def film(self, path: str | os.PathLike[str], size: tuple[int, int] = (1280, 720), fps: float = 25) -> None:
        """Writes a .gif, or with ffmpeg an .mp4. It needs OpenGL, but no display."""
        self._engine.call(self._engine.core.film, os.fspath(path), self.t[0], self.t[-1], *sides_of(size), number(fps, "fps"))

    def __reduce__(self) -> tuple[Any, ...]:
        return Run, (self._engine, self.t, self.objects, self._states)

    def __repr__(self) -> str:
        return f"<carom.Run of {len(self.objects)} objects at {len(self.t)} times, from {self.t[0]:g} to {self.t[-1]:g} s>"

    def _repr_html_(self) -> str:
        return _notebook.cell_html(self._engine)
