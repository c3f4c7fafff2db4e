"""Times Carom from Python, beside MuJoCo. tests/python/installs.sh makes an environment that has both."""
import resource
import sys
import time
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


def by_carom():
    sim = carom.Simulation(cart_and_pole())
    cart, began = sim["cart"], time.perf_counter()
    for force in FORCES:
        cart.force = [force, 0, 0]
        sim.step(STEP)
    return time.perf_counter() - began, cart.position[0]


def by_mujoco():
    model = mujoco.MjModel.from_xml_string(MODEL)
    data = mujoco.MjData(model)
    data.qpos[1], began = np.radians(3), time.perf_counter()
    for force in FORCES:
        data.ctrl[0] = force
        mujoco.mj_step(model, data)
    return time.perf_counter() - began, data.qpos[0]


def timed(call):
    began = time.perf_counter()
    return call(), time.perf_counter() - began


def peak_bytes():
    return 1024 * resource.getrusage(resource.RUSAGE_SELF).ru_maxrss


truth = true_position()
for name, trials in zip(("Carom", "MuJoCo"), zip(*[(by_carom(), by_mujoco()) for _ in range(31)])):
    print(f"{name}: {1e6 * np.median([each[0] for each in trials]) / len(FORCES):.0f} µs a step, error {abs(trials[0][1] - truth):.1e} m")
for name, scene in {"gas": {"make": [{"type": "gas", "count": 1000, "radius": 0.04}]},
                    "tumbling bodies": {"box": {"size": [12, 12, 12]}, "make": [{"type": "bodies", "count": 1000}]}}.items():
    _, alone = timed(lambda: carom.Simulation(scene).step(19.98))
    before = peak_bytes()
    run, sampled = timed(lambda: carom.Simulation(scene).run(19.98))
    grown = (peak_bytes() - before) / (4 * run.position.nbytes)
    print(f"{name}: {sampled / alone:.2f} of the solver's {alone:.2f} s, peak up by {grown:.2f} of its arrays")
    del run
