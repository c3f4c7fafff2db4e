"""Mechanics that agrees with the textbook.

    sim = carom.Simulation("pendulum", length=0.8)
    run = sim.run(10, every=0.01)
    run.t, run["bob"].position, run["bob.x"]

Units are metres, kilograms, seconds and degrees.
"""
from . import _core
from ._core import SceneError as SceneError
from ._engine import SceneWarning as SceneWarning
from ._engine import built_in_scenes as built_in_scenes
from ._experiments import Fit as Fit
from ._experiments import fit as fit
from ._experiments import sweep as sweep
from ._results import Picture as Picture
from ._results import Run as Run
from ._simulation import Simulation as Simulation
from .parts import *

__version__ = _core.version
