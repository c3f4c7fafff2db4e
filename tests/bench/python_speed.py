"""Times Carom from Python, beside MuJoCo. tests/python/installs.sh makes an environment that has both.

The argument is the path of Gymnasium's inverted_pendulum.xml.
"""
import multiprocessing
import resource
import sys
import time
from functools import partial
from pathlib import Path

import mujoco
import numpy as np
from scipy.integrate import solve_ivp

import carom

sys.path.append(str(Path(__file__).resolve().parents[1] / "python"))
from scenes import G, cart_and_pole  # noqa: E402

STEP = 0.02
FORCES = 3 * np.sin(np.arange(100) / 7)
INERTIA = 0.1 * (1 + 0.02**2) / 12
MODEL = f"""<mujoco><option timestep="{STEP}" integrator="RK4" gravity="0 -{G} 0"/><worldbody>
  <body><joint name="rail" type="slide" axis="1 0 0"/><inertial pos="0 0 0" mass="1" diaginertia="1 1 1"/>
    <body><joint axis="0 0 1"/><inertial pos="0 0.5 0" mass="0.1" diaginertia="{INERTIA} {INERTIA} {INERTIA}"/></body></body>
  </worldbody><actuator><motor joint="rail"/></actuator></mujoco>"""


def true_position():
    def rate(_, state, force):
        c, s = np.cos(state[1]), np.sin(state[1])
        mass = [[1.1, -0.05 * c], [-0.05 * c, INERTIA + 0.025]]
        return [*state[2:], *np.linalg.solve(mass, [force - 0.05 * s * state[3] ** 2, 0.05 * G * s])]
    state = [0, np.radians(3), 0, 0]
    for force in FORCES:
        state = solve_ivp(rate, (0, STEP), state, "DOP853", args=(force,), rtol=1e-13, atol=1e-14).y[:, -1]
    return state[0]


def by_carom(planar=True, reads=False):
    sim = carom.Simulation({**cart_and_pole(), "planar": planar})
    cart, pole, began = sim["cart"], sim["pole"], time.perf_counter()
    for force in FORCES:
        cart.force = [force, 0, 0]
        sim.step(STEP)
        if reads:
            _ = cart.position, cart.velocity, pole.rotation, pole.spin
    return time.perf_counter() - began, cart.position[0]


def by_mujoco(model):
    data = mujoco.MjData(model)
    controls = FORCES / model.actuator_gear[0, 0]
    data.qpos[1], began = np.radians(3), time.perf_counter()
    for control in controls:
        data.ctrl[0] = control
        mujoco.mj_step(model, data)
    return time.perf_counter() - began, data.qpos[0]


def time_steps(gymnasium_model):
    """The engines take turns. Gymnasium's model has other masses, with damping and limits, so it has no error here."""
    truth = true_position()
    entrants = {"Carom": by_carom, "Carom, not planar": partial(by_carom, planar=False),
                "Carom, reading the state too": partial(by_carom, reads=True),
                "MuJoCo": partial(by_mujoco, mujoco.MjModel.from_xml_string(MODEL)),
                "MuJoCo, Gymnasium's model": partial(by_mujoco, mujoco.MjModel.from_xml_path(gymnasium_model))}
    for name, trials in zip(entrants, zip(*[[entrant() for entrant in entrants.values()] for _ in range(101)])):
        error = "" if "Gymnasium" in name else f", error {abs(trials[0][1] - truth):.1e} m"
        print(f"{name}: {1e6 * np.median([each[0] for each in trials]) / len(FORCES):.1f} µs a step{error}")


def seconds_of(call):
    began = time.perf_counter()
    result = call(19.98)
    return time.perf_counter() - began, result


def peak_bytes():
    return 1024 * resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


def time_samples(name, scene):
    """It needs a process of its own, for the peak of memory."""
    carom.Simulation(scene).step(19.98)
    before = peak_bytes()
    size = 4 * carom.Simulation(scene).run(19.98).position.nbytes
    grown = (peak_bytes() - before) / size
    alone, sampled = np.median([[seconds_of(carom.Simulation(scene).step)[0], seconds_of(carom.Simulation(scene).run)[0]] for _ in range(9)], axis=0)
    print(f"{name}: {sampled / alone:.2f} of the solver's {alone:.2f} s, peak up by {grown:.2f} of its arrays", flush=True)


if __name__ == "__main__":
    time_steps(sys.argv[1])
    for case in {"thin gas": {"make": [{"type": "gas", "count": 1000, "radius": 0.04}]},
                 "dense gas": {"make": [{"type": "gas", "count": 1000, "radius": 0.07}]},
                 "tumbling bodies": {"box": {"size": [12, 12, 12]}, "make": [{"type": "bodies", "count": 1000}]},
                 "heap": {"box": {"size": [5, 12, 5]}, "contact": {"restitution": 0.2, "friction": 0.5}, "forces": [{"type": "gravity"}],
                          "make": [{"type": "bodies", "count": 1000}]}}.items():
        process = multiprocessing.get_context("spawn").Process(target=time_samples, args=case)
        process.start()
        process.join()
