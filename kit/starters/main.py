"""A start on the task in task.md. To mark it:

    carom grade ../assignment.json --run "python3 main.py"
"""
from __future__ import annotations

import math
import sys
from pathlib import Path

from carom_kit import Scene, log_scene, open_log, write_png
from step import step

HEADERS = {"plates.csv": "plate,parent,angle,frame,m00,m01,m02,m03,m10,m11,m12,m13,m20,m21,m22,m23", "curve.csv": "u,f,slope,nx,ny,nz",
           "links.csv": "link,a,b,relaxed,length,stress,snapped,snapped_at", "normals.csv": "skin,ball,nx,ny,nz"}


def write_trajectory(scene: Scene, path: str) -> None:
    start, h = scene.time, scene.time_step
    steps_per_sample = max(1, math.ceil(0.02 / h - 1e-6))
    samples = math.ceil(scene.duration / (h * steps_per_sample) - 1e-6)
    with open_log(path, scene) as log:
        log_scene(log, start, scene)
        for steps in range(1, samples * steps_per_sample + 1):
            step(scene, h)
            scene.time = start + steps * h
            if steps % steps_per_sample == 0:
                log_scene(log, scene.time, scene)


def write_picture(scene: Scene, path: Path) -> None:
    """So far it is all background."""
    width, height = scene.camera.width, scene.camera.height
    rgb = bytearray(round(255 * channel) for channel in scene.background) * (width * height)
    write_png(path, width, height, bytes(rgb))


def write_table(scene: Scene, path: Path) -> None:
    """So far it has no rows."""
    path.write_text(HEADERS[scene.output] + "\n")


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit("usage: python3 main.py START OUT.csv")
    scene = Scene(sys.argv[1])
    if not scene.output:
        write_trajectory(scene, sys.argv[2])
    elif scene.output == "picture.png":
        write_picture(scene, scene.output_path(sys.argv[2]))
    else:
        write_table(scene, scene.output_path(sys.argv[2]))


if __name__ == "__main__":
    main()
