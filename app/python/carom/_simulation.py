"""A simulation, and the objects and joints in it."""
from __future__ import annotations

import json
import os
from typing import Any

import numpy as np
import numpy.typing as npt

from . import _notebook
from ._core import Quantity, SceneError
from ._engine import Array, Engine, Source, number, numbers, read_only
from ._results import Contact, Impact, JointForce, Picture, Run, impacts_between, sides_of


class _Vector:
    """Three numbers of an object, which can be read and set."""

    def __init__(self, quantity: Quantity, about: str) -> None:
        self.quantity = quantity
        self.__doc__ = about

    def __get__(self, thing: Object, kind: type | None = None) -> Array:
        if thing is None:
            return self
        return read_only(thing._engine.core.get(thing.name, self.quantity))

    def __set__(self, thing: Object, value: npt.ArrayLike) -> None:
        parts = numbers(value, thing.name)
        if len(parts) != 3:
            raise SceneError(f"{thing.name}.{self.quantity.name}: expected 3 numbers, but found {len(parts)}")
        thing._engine.core.set(thing.name, self.quantity, parts)


class _Named:
    """Any other attribute is the formula of that name, such as `speed` or `angle`."""
    __slots__ = ("_engine", "name")

    def __init__(self, engine: Engine, name: str) -> None:
        self._engine = engine
        self.name = name

    def __getattr__(self, variable: str) -> float:
        if variable.startswith("_"):
            raise AttributeError(variable)
        try:
            return self._engine.core.value(f"{self.name}.{variable}")
        except SceneError as error:
            raise AttributeError(str(error)) from None

    def __setattr__(self, variable: str, value: Any) -> None:
        if not hasattr(type(self), variable):
            raise AttributeError(f"{self.name}.{variable} cannot be set during a run; change it in the scene, or make it a parameter")
        object.__setattr__(self, variable, value)

    def __repr__(self) -> str:
        return f"<carom {type(self).__name__.lower()} {self.name}>"


class Object(_Named):
    """A ball or a body, as it is now. What is set goes in the run's log."""
    __slots__ = ()

    position = _Vector(Quantity.position, "Of its centre of mass, in m.")
    velocity = _Vector(Quantity.velocity, "In m/s.")
    rotation = _Vector(Quantity.rotation, "In degrees about the fixed x, then y, then z axis.")
    spin = _Vector(Quantity.spin, "In °/s.")
    force = _Vector(Quantity.force, "In N, at its centre of mass. It is held until it is changed.")
    torque = _Vector(Quantity.torque, "In N·m. It is held until it is changed.")

    @property
    def rotation_matrix(self) -> Array:
        """It turns a vector from the object's frame to the box's."""
        return read_only(self._engine.core.rotation_matrix(self.name))

    @rotation_matrix.setter
    def rotation_matrix(self, value: npt.ArrayLike) -> None:
        m = np.asarray(value, dtype=np.float64) if np.shape(value) == (3, 3) else np.zeros((3, 3))
        if not (np.allclose(m @ m.T, np.eye(3), atol=1e-6) and np.linalg.det(m) > 0):
            raise SceneError(f"{self.name}.rotation_matrix: expected a rotation, of 3 by 3 numbers")
        z = np.arctan2(m[1, 0], m[0, 0])
        c, s = np.cos(z), np.sin(z)
        x = np.arctan2(s * m[0, 2] - c * m[1, 2], c * m[1, 1] - s * m[0, 1])
        self.rotation = np.degrees([x, np.arctan2(-m[2, 0], c * m[0, 0] + s * m[1, 0]), z])


class Joint(_Named):
    """A joint, as it is now. What is set takes the place of the scene's own formula, and is held until it is changed."""
    __slots__ = ()

    @property
    def torque(self) -> float:
        """That a hinge is given, in N·m."""
        return self._engine.core.get(self.name, Quantity.torque)[0]

    @torque.setter
    def torque(self, value: float) -> None:
        self._engine.core.set(self.name, Quantity.torque, (number(value, self.name), 0, 0))

    @property
    def force(self) -> float:
        """That a slider is given, in N. What a joint exerts is in `Simulation.joint_forces`."""
        return self._engine.core.get(self.name, Quantity.force)[0]

    @force.setter
    def force(self, value: float) -> None:
        self._engine.core.set(self.name, Quantity.force, (number(value, self.name), 0, 0))


class SoftBody(_Named):
    """A cloth or a soft solid, as it is now."""
    __slots__ = ()

    @property
    def vertices(self) -> Array:
        """A row of x, y and z for each, in m."""
        return np.frombuffer(self._engine.core.mesh(self.name).vertices).reshape(-1, 3)

    @property
    def velocities(self) -> Array:
        """Of the same, in m/s."""
        return np.frombuffer(self._engine.core.mesh(self.name).velocities).reshape(-1, 3)

    @property
    def triangles(self) -> npt.NDArray[np.uint32]:
        """Three rows of `vertices` for each triangle of its surface that has not torn."""
        return np.frombuffer(self._engine.core.mesh(self.name).triangles, np.uint32).reshape(-1, 3)


class Simulation:
    """One run of a scene, from a built-in scene's name, a path or a dict. Keywords set its parameters.

    It is for one thread at a time. Bad input raises SceneError, and a run that cannot go on raises RuntimeError.
    Either leaves the simulation at the moment it was at, and so does Ctrl+C.
    """
    __slots__ = ("_engine", "_named")

    def __init__(self, scene: Source, /, **parameters: float) -> None:
        self.__setstate__(Engine.load(scene, parameters))

    def __getstate__(self) -> Engine:
        return self._engine

    def __setstate__(self, engine: Engine) -> None:
        self._engine = engine
        self._named: dict[str, Any] = {}

    def copy(self) -> Simulation:
        """One that goes on to the same bits, and apart from this."""
        twin = Simulation.__new__(Simulation)
        twin.__setstate__(self._engine.copy())
        return twin

    __copy__ = copy

    def __deepcopy__(self, memo: Any) -> Simulation:
        return self.copy()

    @property
    def time(self) -> float:
        """The scene's time, in s."""
        return self._engine.core.time()

    def step(self, seconds: float) -> None:
        """Goes on by so long. The accuracy does not depend on how long."""
        self._engine.call(self._engine.core.step, number(seconds, "step"))

    def go_to(self, time: float) -> None:
        """Goes back or forth to a time. What was set on the way is set again, until something new is."""
        self._engine.call(self._engine.core.go_to, number(time, "go_to"))

    def run(self, seconds: float, every: float = 0.02) -> Run:
        """Goes on by so long, and takes samples at both ends and at even intervals between."""
        samples = self._engine.call(self._engine.core.sample, number(seconds, "run"), number(every, "every"))
        times, objects = np.array(samples.times), samples.objects
        states = np.asarray(samples, dtype=np.float64) if objects else np.empty(0)
        return Run(self._engine.copy(), times, objects, states.reshape(len(times), len(objects), 12))

    def restart(self, /, **parameters: float) -> None:
        """Goes back to the scene's start and forgets what was set. Keywords change parameters."""
        self._engine.call(self._engine.restart, parameters)
        self._named.clear()

    def __getitem__(self, name: str | int) -> Any:
        """The Object, Joint or SoftBody of that name; or an object by its place in `objects`."""
        if not isinstance(name, str):
            name = self.objects[name]
        if name not in self._named and name in self.soft_bodies:
            self._named[name] = SoftBody(self._engine, name)
        if name not in self._named:
            is_joint = name != "" and name in self._engine.core.joints()
            if not is_joint:
                self._engine.core.get(name, Quantity.position)
            self._named[name] = (Joint if is_joint else Object)(self._engine, name)
        return self._named[name]

    @property
    def objects(self) -> list[str]:
        """The names of the balls and then the bodies. One with no name goes by # and its id."""
        return [each.name or f"#{each.id}" for each in self._engine.core.objects()]

    @property
    def soft_bodies(self) -> list[str]:
        """The names of the cloths and then the soft solids. One with no name goes by its place, such as "/cloths/0"."""
        return self._engine.core.soft_bodies()

    @property
    def parameters(self) -> dict[str, float]:
        return {each.name: each.value for each in self._engine.core.parameters()}

    @property
    def measures(self) -> dict[str, float | None]:
        """As they stand now. One that has no value yet is None."""
        return {each.name: each.value for each in self._engine.core.measures()}

    def value(self, formula: str) -> float:
        """Of a formula such as "bob.x" or "kinetic + potential", now."""
        return self._engine.core.value(formula)

    @property
    def contacts(self) -> list[Contact]:
        """Where things press on each other now."""
        return [Contact(each.a, each.b, read_only(each.position), read_only(each.normal), read_only(each.force))
                for each in self._engine.core.contacts()]

    @property
    def impacts(self) -> list[Impact]:
        """Every collision so far, found by running again."""
        return impacts_between(self._engine, -np.inf, self.time)

    @property
    def joint_forces(self) -> list[JointForce]:
        """What each joint exerts now. It is known once time has passed since anything was set."""
        return [JointForce(each.name, read_only(each.forces), read_only(each.torque)) for each in self._engine.core.joint_forces()]

    def summary(self) -> dict[str, Any]:
        """What `carom run` prints, with the ledger of energy."""
        return dict(json.loads(self._engine.call(self._engine.core.summary)))

    @property
    def scene(self) -> dict[str, Any]:
        """A copy of what `save` would write."""
        return dict(json.loads(self._engine.core.scene()))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes this moment, with its start and all that was set. Restart in the window plays it again."""
        self._engine.core.save(os.fspath(path))

    def link(self, page: str) -> str:
        """An address at which Carom's web page, hosted at `page`, plays this."""
        return self._engine.core.link(page)

    def picture(self, size: tuple[int, int] = (960, 540)) -> Picture:
        """A still of this moment. It needs OpenGL, but no display."""
        width, height = sides_of(size)
        image = self._engine.call(self._engine.core.picture, width, height)
        return Picture(image.png, np.frombuffer(image.pixels, np.uint8).reshape(height, width, 4))

    def __repr__(self) -> str:
        return f"<carom.Simulation of {len(self.objects)} objects at {self.time:g} s>"

    def _repr_html_(self) -> str:
        return _notebook.cell_html(self._engine)
