"""The Carom kit: reads a scene's start, and logs a trajectory. For Python 3.8 or later. MIT licence.

Units are metres, kilograms and seconds, with +y up. A vector is a list of three floats.
"""
from __future__ import annotations

import struct
import zlib
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, Iterator, List, TextIO

Vector = List[float]


@dataclass
class Ball:
    id: int
    position: Vector
    velocity: Vector
    radius: float
    mass: float
    color: Vector
    locked: int


@dataclass
class Body:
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

    def __init__(self, path: str) -> None:
        self.balls: list[Ball] = []
        self.bodies: list[Body] = []
        self.links: list[Link] = []
        self.wells: list[Well] = []
        self.planes: list[Plane] = []
        self.plates: list[Plate] = []
        self.skins: list[Skin] = []
        self.drawn_walls: list[Wall] = []
        for number, line in enumerate(Path(path).read_text(encoding="utf-8-sig").splitlines(), 1):
            if line.strip() == "end":
                return
            try:
                self._read_line(iter(line.split()))
            except (ValueError, LookupError, StopIteration):
                raise ValueError(f"{path}: line {number} is damaged") from None
        raise ValueError(f"{path}: its last line is missing")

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


def open_log(path: str) -> TextIO:
    log = open(path, "w", encoding="utf-8")
    log.write("time,id,x,y,z,vx,vy,vz\n")
    return log


def log_scene(log: TextIO, time: float, scene: Scene) -> None:
    """Every object, with its state at exactly that time."""
    objects: list[Ball | Body] = [*scene.balls, *scene.bodies]
    for each in objects:
        log.write(f"{time:.12g},{each.id}," + ",".join(f"{value:.9g}" for value in (*each.position, *each.velocity)) + "\n")


def write_png(path: Path, width: int, height: int, rgb: bytes) -> None:
    """`rgb` has three bytes a pixel, in rows from the top."""
    def chunk(name: bytes, contents: bytes) -> bytes:
        return struct.pack(">I", len(contents)) + name + contents + struct.pack(">I", zlib.crc32(name + contents))

    rows = b"".join(b"\0" + rgb[3 * width * y:3 * width * (y + 1)] for y in range(height))
    path.write_bytes(b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0))
                     + chunk(b"IDAT", zlib.compress(rows)) + chunk(b"IEND", b""))
