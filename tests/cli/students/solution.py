"""A student's program in Python that does every part, sharing no code with Carom:

    solution.py [NAME=VALUE]... START.txt OUT.csv

It takes Runge-Kutta steps and finds collisions by bisection, or by formula where nothing pulls.
The names are decimals and mistake.
"""
import sys

import numpy as np

import drawing
from carom_kit import Scene


class Motion:
    def __init__(self, scene):
        self.scene = scene
        things = self.things = scene.balls + scene.bodies
        self.x, self.v, self.mass = (np.array([getattr(each, name) for each in things]) for name in ("position", "velocity", "mass"))
        self.radius = np.array([ball.radius for ball in scene.balls])
        self.free = np.array([[not getattr(each, "locked", 0)] for each in things])
        self.own = np.array([getattr(each, "acceleration", [0, 0, 0]) for each in things]) + scene.gravity
        self.corners = [np.reshape(body.triangles, (-1, 3)) for body in scene.bodies]
        self.pairs = np.triu_indices(len(scene.balls) * scene.pairs, 1)
        half = np.array(scene.box) / 2 if scene.walls == "solid" else np.full(3, np.inf)
        self.normals = np.array([*np.eye(3), *-np.eye(3), *(plane.normal for plane in scene.planes)])
        offsets = [*-half, *-half, *(np.dot(plane.point, plane.normal) for plane in scene.planes)]
        self.offsets = offsets + np.array([[radius] * len(offsets) for radius in self.radius]
                                          + [-(corners @ self.normals.T).min(axis=0) for corners in self.corners])

    def acceleration(self, x, v):
        a = self.own - self.scene.drag * v
        for well in self.scene.wells:
            r = x - well.position
            a = a - well.strength * r / ((r * r).sum(axis=1, keepdims=True) + well.softening ** 2) ** 1.5
        return a * self.free

    def flown(self, h):
        x, v = self.x, self.v
        a1 = self.acceleration(x, v)
        a2 = self.acceleration(x + h / 2 * v, v + h / 2 * a1)
        a3 = self.acceleration(x + h / 2 * v + h * h / 4 * a1, v + h / 2 * a2)
        a4 = self.acceleration(x + h * v + h * h / 2 * a2, v + h * a3)
        return x + h * v + h * h / 6 * (a1 + a2 + a3), v + h / 6 * (a1 + 2 * a2 + 2 * a3 + a4)

    def contact(self, x, v):
        """Two things that overlap and approach, with the normal; a surface is None."""
        for i, k in np.argwhere((x @ self.normals.T < self.offsets) & (v @ self.normals.T < 0)):
            return i, None, self.normals[k]
        a, b = self.pairs
        q = x[a] - x[b]
        for k in np.flatnonzero((q * q).sum(axis=1) < (self.radius[a] + self.radius[b]) ** 2):
            if q[k] @ (v[a[k]] - v[b[k]]) < 0:
                return a[k], b[k], q[k] / np.linalg.norm(q[k])
        return self.corner_contact(x, v) if self.scene.pairs and len(self.corners) == 2 else None

    def corner_contact(self, x, v):
        """Of the second body's corners with the first one's faces."""
        faces = self.corners[0].reshape(-1, 3, 3)
        normals = drawing.unit(np.cross(faces[:, 1] - faces[:, 0], faces[:, 2] - faces[:, 0]))
        for heights in (self.corners[1] + x[1] - x[0]) @ normals.T - (faces[:, 0] * normals).sum(axis=1):
            if heights.max() < 0 and normals[heights.argmax()] @ (v[1] - v[0]) < 0:
                return 1, 0, normals[heights.argmax()]
        return None

    def bounce(self, a, b, n):
        v, mass = self.v, self.mass
        if b is None or self.scene.rule == "mirror":
            for each in {a, b} - {None}:
                v[each] -= 2 * (v[each] @ n) * n
        else:
            j = -2 * ((v[a] - v[b]) @ n) / (1 / mass[a] + 1 / mass[b])
            v[a], v[b] = v[a] + j / mass[a] * n, v[b] - j / mass[b] * n

    def step(self, h):
        while self.contact(*(end := self.flown(h))):
            low, high = 0, h
            while high - low > 1e-6:
                low, high = (low, (low + high) / 2) if self.contact(*self.flown((low + high) / 2)) else ((low + high) / 2, high)
            self.x, self.v = self.flown(high)
            self.bounce(*self.contact(self.x, self.v))
            h -= high
        self.x, self.v = end

    def coast(self, h):
        a, b = self.pairs
        while True:
            q, v = self.x[a] - self.x[b], self.v[a] - self.v[b]
            qv, vv = np.einsum("ij,ij->i", q, v), np.einsum("ij,ij->i", v, v)
            roots = qv * qv - vv * (np.einsum("ij,ij->i", q, q) - (self.radius[a] + self.radius[b]) ** 2)
            events = [((-qv[k] - roots[k] ** 0.5) / vv[k], a[k], b[k]) for k in np.flatnonzero((qv < 0) & (roots > 0))]
            closing = -self.v @ self.normals.T
            times = np.where(closing > 0, (self.x @ self.normals.T - self.offsets) / np.maximum(closing, 1e-300), np.inf)
            ball, wall = np.unravel_index(times.argmin(), times.shape)
            time, first, second = min(events + [(times.min(), ball, -1)])
            self.x = self.x + min(time, h) * self.v
            if time > h:
                return
            h -= time
            self.bounce(*((first, None, self.normals[wall])
                          if second < 0 else (first, second, drawing.unit(self.x[first] - self.x[second]))))

    def advance(self, seconds):
        if not self.scene.bodies and not self.acceleration(self.x, self.v).any():
            return self.coast(seconds)
        for _ in range(10):
            self.step(seconds / 10)


class Springs(Motion):
    """By the leapfrog method."""

    def __init__(self, scene, mistake):
        super().__init__(scene)
        self.time = 0
        self.relaxed, self.stiffness = (np.array([getattr(link, name) for link in scene.links]) for name in ("relaxed", "stiffness"))
        self.breaks = np.array([link.stressed if mistake == "snap-early" else link.snap for link in scene.links]) * self.relaxed
        self.snapped_at = np.full(len(scene.links), np.inf)
        self.spans = np.zeros((len(scene.links), len(scene.balls)))
        for row, link in zip(self.spans, scene.links):
            row[link.a], row[link.b] = -1, 1
        self.shares = -self.spans.T / self.mass[:, None] * self.free

    def step(self, h):
        self.x = self.x + h / 2 * self.v
        span = self.spans @ self.x
        length = np.sqrt((span * span).sum(axis=1))
        self.snapped_at[(length > self.breaks) & (self.snapped_at > self.time)] = self.time
        pull = self.stiffness * (length - self.relaxed) / length * (self.snapped_at > self.time)
        pull[pull * (span * (self.spans @ self.v)).sum(axis=1) < 0] *= self.scene.return_factor
        change = h * (self.acceleration(self.x, self.v) + self.shares @ (pull[:, None] * span))
        for i in np.flatnonzero(self.x[:, 1] < self.radius):
            lift = h * self.scene.platform.stiffness * (self.radius[i] - self.x[i, 1]) / self.mass[i] / (2 if self.v[i, 1] > 0 else 1)
            slide = (self.v[i] + change[i]) * (1, 0, 1)
            change[i] += (0, lift, 0) - slide * min(1, self.scene.platform.friction * lift / max(np.hypot(slide[0], slide[2]), 1e-300))
        self.v = self.v + change
        self.x = self.x + h / 2 * self.v
        self.time += h

    def advance(self, seconds):
        steps = int(np.ceil(seconds / self.scene.time_step))
        for _ in range(steps):
            self.step(seconds / steps)


def trajectory_rows(motion):
    yield "time id x y z vx vy vz".split()
    for sample in range(round(motion.scene.duration / 0.025) + 1):
        yield from ([sample * 0.025, each.id, *x, *v] for each, x, v in zip(motion.things, motion.x.tolist(), motion.v.tolist()))
        motion.advance(0.025)


def link_rows(springs):
    springs.advance(springs.scene.duration)
    yield ["link", "snapped", "snapped_at"]
    yield from ([i, time < np.inf, time if time < np.inf else ""] for i, time in enumerate(springs.snapped_at.tolist()))


def main():
    options = dict(word.split("=") for word in sys.argv[1:-2])
    scene, mistake = Scene(sys.argv[-2]), options.get("mistake")
    if scene.output == "picture.png":
        return drawing.write_picture(scene, scene.output_path(sys.argv[-1]), mistake)
    if scene.output in drawing.TABLES:
        rows = drawing.TABLES[scene.output](scene, mistake)
    else:
        motion = Springs(scene, mistake) if scene.platform else Motion(scene)
        rows = link_rows(motion) if scene.output else trajectory_rows(motion)
    with open(scene.output_path(sys.argv[-1]) if scene.output else sys.argv[-1], "w") as out:
        for row in rows:
            print(*(round(cell, int(options.get("decimals", 17))) if isinstance(cell, float) else cell for cell in row), sep=",", file=out)


if __name__ == "__main__":
    main()
