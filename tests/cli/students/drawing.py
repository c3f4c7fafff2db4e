"""The graphics half of solution.py, written from the task alone. It draws by casting rays."""
import numpy as np

from carom_kit import write_png


def unit(vectors):
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def plate_matrices(scene, mistake):
    """Each plate's, in its parent's frame and in the world's."""
    matrices = []
    for plate in scene.plates:
        angle = {"radians": plate.angle, "clockwise": -np.radians(plate.angle)}.get(mistake, np.radians(plate.angle))
        own = np.eye(4)
        own[:3:2, :3:2] = [[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]]
        world = own
        if plate.parent >= 0:
            own[:3, :3] *= 0.45
            own[:2, 3] = (-0.92 if plate.index % 2 else 0.92), -0.95
            world = own @ matrices[plate.parent][1] if mistake == "order" else matrices[plate.parent][1] @ own
        matrices.append((own, world))
    return matrices


def plate_rows(scene, mistake):
    yield ["plate", "parent", "angle", "frame"] + [f"m{row}{column}" for row in range(3) for column in range(4)]
    for plate, pair in zip(scene.plates, plate_matrices(scene, mistake)):
        yield from ([plate.index, plate.parent, plate.angle, frame, *matrix[:3].flat] for frame, matrix in zip(("parent", "world"), pair))


def slopes_and_normals(scene, u, mistake):
    slope = np.diff(scene.curve)[np.clip(u // 10, 0, 7).astype(int)] / (1 if mistake == "steep" else 10)
    return slope, unit(np.stack([slope if mistake == "leaning" else -slope, 0 * slope, 0 * slope + 1], axis=-1))


def curve_rows(scene, mistake):
    yield "u f slope nx ny nz".split()
    u = np.arange(81)
    slopes, normals = slopes_and_normals(scene, u, mistake)
    yield from ([i, np.interp(i, u[::10], scene.curve), slopes[i], *normals[i]] for i in range(81))


def normal_rows(scene, mistake):
    yield "skin ball nx ny nz".split()
    x = np.array([ball.position for ball in scene.balls])
    for number, skin in enumerate(scene.skins):
        sums = np.zeros_like(x)
        for i in range(skin.count - 2):
            a, b, c = corners = [skin.balls[k] for k in ((0, i + 1, i + 2) if skin.kind == "fan" else (i + i % 2, i + 1 - i % 2, i + 2))]
            sums[corners] += np.cross(x[b] - x[a], x[c] - x[a]) * (-1 if mistake == "inward" else 1)
        yield from ([number, ball, *unit(sums[ball])] for ball in skin.balls)


TABLES = {"plates.csv": plate_rows, "curve.csv": curve_rows, "normals.csv": normal_rows}


class Canvas:
    def __init__(self, scene, mistake):
        self.scene, self.mistake, camera = scene, mistake, scene.camera
        self.eye = np.array(camera.eye)
        forward = unit(camera.target - self.eye)
        right = unit(np.cross(forward, camera.up))
        down, across = (np.mgrid[:camera.height, :camera.width].reshape(2, -1, 1) + 0.5 - [[[camera.height / 2]], [[camera.width / 2]]])
        pixel = 2 * np.tan(np.radians(camera.fov * (1.05 if mistake == "fov" else 1)) / 2) / camera.height
        self.rays = unit(forward + pixel * (across * right - down * np.cross(right, forward)))
        self.depth = np.full(len(self.rays), np.inf)
        self.colors = np.tile(scene.background, (len(self.rays), 1))

    def nearer(self, depth, is_hit):
        """The pixels that it shows in, and its points there."""
        shown = np.flatnonzero(is_hit & (depth > 0) & (depth < self.depth))
        self.depth[shown] = depth[shown]
        return shown, self.eye + depth[shown, None] * self.rays[shown]

    def light(self, shown, points, normals, color):
        light = self.scene.light
        to_light = -np.array(light.direction) if light.mode == "directional" else unit(light.position - points)
        reach = float(light.mode != "ambient")
        if light.mode == "spot" and self.mistake != "no-cone":
            gone, whole = np.cos(np.radians([light.cone, 0.85 * light.cone]))
            share = np.clip((-to_light @ unit(np.subtract(light.target, light.position)) - gone) / (whole - gone), 0, 1)
            reach = share * share * (3 - 2 * share)
        facing = np.maximum((normals * to_light).sum(axis=-1), 0) + 0 * shown
        self.colors[shown] = np.outer((0 if self.mistake == "no-ambient" else light.ambient) + light.intensity * reach * facing, color)

    def sphere(self, ball):
        along = self.rays @ (ball.position - self.eye)
        square = along ** 2 - np.sum((ball.position - self.eye) ** 2) + ball.radius ** 2
        shown, points = self.nearer(along - np.sqrt(np.abs(square)), square > 0)
        self.light(shown, points, unit(points - ball.position), ball.color)

    def flat(self, corner, first, second):
        """Where each ray meets a plane, as a depth and as shares of two edges."""
        origin, *_ = inverse = np.linalg.inv(np.transpose([np.cross(first, second), first, second]))
        depth = -(origin @ (self.eye - corner)) / (self.rays @ origin)
        _, s, t = inverse @ (self.eye - corner)[:, None] + depth * (inverse @ self.rays.T)
        return depth, s, t

    def triangle(self, a, b, c, color):
        depth, s, t = self.flat(a, b - a, c - a)
        self.light(*self.nearer(depth, (s >= 0) & (t >= 0) & (s + t <= 1)), unit(np.cross(b - a, c - a)), color)

    def wall(self, wall):
        half, axis = np.diag(self.scene.box) / 2, wall.index // 2
        centre = half[axis] * (1 if wall.index % 2 else -1)
        depth, s, t = self.flat(centre, half[axis - 1], half[axis - 2])
        self.light(*self.nearer(depth, (np.maximum(abs(s), abs(t)) <= 1) & (self.rays @ centre > 0)), -unit(centre), wall.color)

    def plate(self, matrix):
        depth, s, t = self.flat(matrix[:3, 3], matrix[:3, 0], matrix[:3, 1])
        shown, _ = self.nearer(depth, (abs(s) <= 1) & (abs(t) <= 0.5))
        side = 1 if self.mistake == "one-sided" else np.sign((self.eye - matrix[:3, 3]) @ matrix[:3, 2])
        normals = side * unit(slopes_and_normals(self.scene, 40 * (s[shown] + 1), self.mistake)[1] @ matrix[:3, :3].T)
        self.colors[shown] = np.maximum(-(normals * self.rays[shown]).sum(axis=1, keepdims=True), 0)


def write_picture(scene, path, mistake):
    canvas = Canvas(scene, mistake)
    for ball in scene.balls:
        canvas.sphere(ball)
    for body in scene.bodies:
        for corners in body.triangles:
            canvas.triangle(*np.add(corners, body.position), body.color)
    for _, matrix in plate_matrices(scene, mistake):
        canvas.plate(matrix)
    for wall in scene.drawn_walls:
        canvas.wall(wall)
    width, height = scene.camera.width, scene.camera.height
    rows = np.round(255 * np.clip(canvas.colors, 0, 1) ** (1 / 2.2 if mistake == "gamma" else 1)).astype(np.uint8).reshape(height, width, 3)
    write_png(path, width, height, (rows[::-1] if mistake == "upside-down" else rows).tobytes())
