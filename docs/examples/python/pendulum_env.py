"""A Gymnasium environment: swing a rod up and hold it there, with a torque too weak to lift it."""
from __future__ import annotations

from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

import carom

Vector = NDArray[np.float32]
SCENE = carom.Scene(
    parameters=[carom.Parameter(name="start", value=0)], planar=True, box=carom.Box(walls="none"), forces=[carom.Gravity()],
    camera=carom.Camera(eye=[0, 0, 3], target=[0, 0, 0]),
    bodies=[carom.Body(name="rod", mass=1, position=["=-0.5*sin(start*deg)", "=0.5*cos(start*deg)", 0], rotation=[0, 0, "=start"],
                       shape=carom.BoxShape(width=0.05, height=1, depth=0.05))],
    joints=[carom.Hinge(name="pin", ends=[None, "rod"], point=[0, 0, 0], damping=0.001)])


class PendulumEnv(gymnasium.Env[Vector, Vector]):
    def __init__(self) -> None:
        self.action_space = gymnasium.spaces.Box(-1, 1, (1,))
        self.observation_space = gymnasium.spaces.Box(np.float32([-1, -1, -50]), np.float32([1, 1, 50]))
        self.sim = carom.Simulation(SCENE)

    def observe(self) -> Vector:
        angle, spin = np.radians([self.sim["rod"].rotation[2], self.sim["rod"].spin[2]])
        return np.array([np.cos(angle), np.sin(angle), spin], dtype=np.float32)

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Vector, dict[str, Any]]:
        super().reset(seed=seed)
        self.sim.restart(start=self.np_random.uniform(-180, 180))
        return self.observe(), {}

    def step(self, action: Vector) -> tuple[Vector, float, bool, bool, dict[str, Any]]:
        self.sim["pin"].torque = 2 * np.clip(action[0], -1, 1)
        self.sim.step(0.05)
        seen = self.observe()
        return seen, float(seen[0] - 0.01 * seen[2] ** 2), False, self.sim.time >= 10, {}
