"""The Carom kit: reads a scene's start, and logs a trajectory. For Python 3.8 or later. MIT licence.

Units are metres, kilograms and seconds, with +y up. A vector is a list of three floats.
"""
from __future__ import annotations

import json
import math
import struct
import zlib
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, Dict, Iterator, List, TextIO

Vector = List[float]
Json = Dict[str, Any]


class Thing:
    """What only a START.json gives a ball or a body."""
    name: str
    locked: int
    orientation: list[float]  # a quaternion, as w, x, y, z
    spin: Vector  # in degrees a second
    inertia: Vector  # about its own axes
    forces: list[Json]  # its own, if they are enabled
    json: Json  # all its fields


@dataclass
class Ball(Thing):
    id: int
    position: Vector
    velocity: Vector
    radius: float
    mass: float
    color: Vector
    locked: int


@dataclass
class Body(Thing):
    """Its triangles' corners are anticlockwise from outside, measured from its centre, and already rotated."""
    id: int
    position: Vector
    velocity: Vector
    acceleration: Vector
    mass: float
    color: Vector
    tumbles: int
    spin: Vector
    triangles: list[list[Vector]] = field(default_factory=list, init=False)


@dataclass
class Link:
    """a and b index the balls. stressed and snap are ratios of length to relaxed length."""
    a: int
    b: int
    relaxed: float
    stiffness: float
    stressed: float
    snap: float


@dataclass
class Joint:
    """An end is None for the world. `json` has all its fields."""
    type: str
    ends: list[Ball | Body | None]
    json: Json


@dataclass
class Well:
    """A source has a negative strength, and a range of 0 is unlimited."""
    position: Vector
    strength: float
    softening: float
    range: float


@dataclass
class Plane:
    """A size of 0 is infinite."""
    point: Vector
    normal: Vector
    width: float
    height: float


@dataclass
class Platform:
    width: float
    depth: float
    stiffness: float
    friction: float


@dataclass
class Plate:
    """The top plate's parent is -1. Angles are in degrees."""
    index: int
    parent: int
    angle: float
    spin: float


@dataclass
class Skin:
    kind: str  # "strip" or "fan"
    color: Vector
    count: int
    balls: list[int] = field(default_factory=list, init=False)


@dataclass
class Camera:
    """fov is from the top of the picture to the bottom, in degrees."""
    eye: Vector
    target: Vector
    up: Vector
    fov: float
    width: int
    height: int


@dataclass
class Light:
    mode: str  # "ambient", "directional", "point" or "spot"
    ambient: float
    intensity: float
    direction: Vector
    position: Vector
    target: Vector
    cone: float


@dataclass
class Wall:
    index: int  # 0 to 5 are at -x, +x, -y, +y, -z, +z
    color: Vector
    tessellation: int


RECORDS = {"ball": ("balls", Ball), "body": ("bodies", Body), "link": ("links", Link), "well": ("wells", Well),
           "plane": ("planes", Plane), "plate": ("plates", Plate), "skin": ("skins", Skin), "wall": ("drawn_walls", Wall)}
SINGLES = {"platform": Platform, "camera": Camera, "light": Light}
SETTINGS = {"carom": "version", "time": "time time_step duration", "box": "box walls", "gravity": "gravity", "drag": "drag",
            "contact": "rule restitution friction pairs", "springs": "return_factor", "background": "background", "output": "output"}


class Scene:
    """Scene(path) reads a start. It raises ValueError, naming the line, if the file is damaged."""
    version: int
    time: float
    time_step: float
    duration: float
    box: Vector  # centred on the origin
    walls: str  # "solid", "wrap" or "none"
    rule: str  # "impulse" or "mirror"
    restitution: float
    friction: float
    pairs: int  # whether objects hit each other
    gravity: Vector
    drag: float
    return_factor: float
    platform: Platform | None = None
    # These come only with a part that asks for a table or a picture.
    output: str = ""  # the file wanted in place of a trajectory
    curve: list[float]
    camera: Camera
    light: Light
    background: Vector
    # These come only with a START.json.
    json: Json | None = None  # the whole file
    integrator: str = ""  # that must be used
    quadratic_drag: float = 0
    logs_orientation: bool = False

    def __init__(self, path: str) -> None:
        self.balls: list[Ball] = []
        self.bodies: list[Body] = []
        self.links: list[Link] = []
        self.wells: list[Well] = []
        self.planes: list[Plane] = []
        self.plates: list[Plate] = []
        self.skins: list[Skin] = []
        self.drawn_walls: list[Wall] = []
        self.forces: list[Json] = []  # of a START.json, if they are enabled
        self.joints: list[Joint] = []
        self.parameters: dict[str, float] = {}
        text = Path(path).read_text(encoding="utf-8-sig")
        if text.startswith("{"):
            self._read_json(json.loads(text))
            return
        for number, line in enumerate(text.splitlines(), 1):
            if line.strip() == "end":
                return
            try:
                self._read_line(iter(line.split()))
            except (ValueError, LookupError, StopIteration):
                raise ValueError(f"{path}: line {number} is damaged") from None
        raise ValueError(f"{path}: its last line is missing")

    @property
    def objects(self) -> list[Ball | Body]:
        return [*self.balls, *self.bodies]

    def find(self, name: str | None) -> Ball | Body | None:
        """The object that has this name, or # and this id."""
        return next((each for each in self.objects if name and name in (each.name, f"#{each.id}")), None)

    def _read_json(self, file: Json) -> None:
        self.json, criteria, contact = file, file["assignment"], file["contact"]
        self.version, self.time, self.time_step, self.duration = file["version"], file["time"], file["time_step"], criteria["duration"]
        self.integrator = criteria["integrators"][0] if criteria["exactly"] else ""
        self.box, self.walls, self.return_factor = file["box"]["size"], file["box"]["walls"], file["springs"]["return_factor"]
        self.rule, self.restitution, self.friction, self.pairs = (contact[key] for key in ("rule", "restitution", "friction", "pairs"))
        self.parameters = {each["name"]: each["value"] for each in file["parameters"]}
        if file["platform"]:
            width, depth = file["platform"]["size"]
            self.platform = Platform(width, depth, file["platform"]["stiffness"], file["platform"]["friction"])
        self.balls = [_thing(Ball, each) for each in file["balls"]]
        self.bodies = [_thing(Body, each) for each in _enabled(file["bodies"])]
        for body in self.bodies:
            body.acceleration = body.acceleration if body.json["accelerating"] else [0.0] * 3
            body.triangles = [[_turned(body.orientation, corner) for corner in each] for each in body.json.get("triangles", [])]
        self.links = [_from_json(Link, dict(each, a=each["ends"][0], b=each["ends"][1])) for each in file["links"] if not each.get("snapped")]
        self.planes = [Plane(each["point"], each["normal"], *(each["size"] or (0, 0))) for each in file["planes"]]
        self.joints = [Joint(each["type"], [self.find(end) for end in each.get("ends", [])], each) for each in file["joints"]]
        self.forces, self.gravity, self.drag = _enabled(file["forces"]), [0.0] * 3, 0
        for force in self.forces:
            self._add_force(force, file["box"]["rotation"])

    def _add_force(self, force: Json, tilt: Vector) -> None:
        if force["type"] == "gravity":
            w, x, y, z = _quaternion(tilt if force["frame"] == "global" else [0, 0, 0])
            self.gravity = [a + b for a, b in zip(self.gravity, _turned([-w, x, y, z], [0, -force["strength"], 0]))]
        elif force["type"] == "drag":
            self.drag += force["strength"]
            self.quadratic_drag += force["quadratic"]
        elif force["type"] in ("well", "source"):
            sign = 1 if force["type"] == "well" else -1
            self.wells.append(Well(force["position"], sign * force["strength"], force["softening"], force["range"] or 0))

    def _read_line(self, words: Iterator[str]) -> None:
        word = next(words, "")
        if word in RECORDS:
            name, kind = RECORDS[word]
            getattr(self, name).append(_record(kind, words))
            if kind is Skin:
                self.skins[-1].balls = [int(ball) for ball in words]
        elif word in SINGLES:
            setattr(self, word, _record(SINGLES[word], words))
        elif word == "triangle":
            self.bodies[-1].triangles.append([_value("Vector", words) for _ in range(3)])
        elif word == "curve":
            self.curve = [float(height) for height in words]
        elif word:
            for name in SETTINGS[word].split():
                setattr(self, name, _value(Scene.__annotations__[name], words))

    def output_path(self, out_csv: str) -> Path:
        """Where the table or picture that `output` names goes."""
        return Path(out_csv).with_name(self.output)


def _value(kind: str, words: Iterator[str]) -> Any:
    if kind == "Vector":
        return [float(next(words)), float(next(words)), float(next(words))]
    return {"int": int, "float": float, "str": str}[kind](next(words))


def _record(kind: Any, words: Iterator[str]) -> Any:
    return kind(*[_value(str(each.type), words) for each in fields(kind) if each.init])


def _enabled(items: list[Json]) -> list[Json]:
    return [each for each in items if each["enabled"]]


def _from_json(kind: Any, given: Json) -> Any:
    return kind(*[[float(x) for x in given[each.name]] if str(each.type) == "Vector" else given[each.name]
                  for each in fields(kind) if each.init])


def _thing(kind: Any, given: Json) -> Any:
    thing = _from_json(kind, given)
    thing.json, thing.name, thing.locked, thing.forces = given, given["name"], given["locked"], _enabled(given["forces"])
    thing.orientation, thing.spin, thing.inertia = _quaternion(given["rotation"]), [float(x) for x in given["spin"]], given["inertia"]
    return thing


def _quaternion(degrees: Vector) -> list[float]:
    (cx, sx), (cy, sy), (cz, sz) = ((math.cos(math.radians(angle) / 2), math.sin(math.radians(angle) / 2)) for angle in degrees)
    return [cz * cy * cx + sz * sy * sx, cz * cy * sx - sz * sy * cx, cz * sy * cx + sz * cy * sx, sz * cy * cx - cz * sy * sx]


def _turned(q: list[float], v: Vector) -> Vector:
    def across(u: Vector) -> Vector:
        return [q[2] * u[2] - q[3] * u[1], q[3] * u[0] - q[1] * u[2], q[1] * u[1] - q[2] * u[0]]

    return [a + 2 * (q[0] * b + c) for a, b, c in zip(v, across(v), across(across(v)))]


def open_log(path: str, scene: Scene | None = None) -> TextIO:
    """With the scene, log_scene also writes how the bodies of a START.json turn."""
    if scene:
        scene.logs_orientation = bool(scene.json and scene.bodies)
    log = open(path, "w", encoding="utf-8")
    log.write("time,id,x,y,z,vx,vy,vz" + (",qw,qx,qy,qz,wx,wy,wz\n" if scene and scene.logs_orientation else "\n"))
    return log


def log_scene(log: TextIO, time: float, scene: Scene) -> None:
    """Every object, with its state at exactly that time."""
    for each in scene.objects:
        values = (*each.position, *each.velocity, *((*each.orientation, *each.spin) if scene.logs_orientation else ()))
        log.write(f"{time:.12g},{each.id}," + ",".join(f"{value:.9g}" for value in values) + "\n")


def write_png(path: Path, width: int, height: int, rgb: bytes) -> None:
    """`rgb` has three bytes a pixel, in rows from the top."""
    def chunk(name: bytes, contents: bytes) -> bytes:
        return struct.pack(">I", len(contents)) + name + contents + struct.pack(">I", zlib.crc32(name + contents))

    rows = b"".join(b"\0" + rgb[3 * width * y:3 * width * (y + 1)] for y in range(height))
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))
                     + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b""))
