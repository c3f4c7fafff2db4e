"""Forces and states that a script sets: their physics, and their log."""
import json
import os
import pickle
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal

import carom
from scenes import G, cart_and_pole, free


def crate_on_floor(**contact):
    return free(forces=[carom.Gravity()], planes=[{}], contact=contact,
                bodies=[carom.Body(name="b", mass=1, position=[0, 0.25, 0], shape=carom.BoxShape(width=1, height=0.5))])


def controlled(steps=100):
    sim = carom.Simulation({**cart_and_pole(), "measures": [{"name": "reach", "formula": "cart.x", "take": "min"}]})
    positions = []
    for step in range(steps):
        sim["cart"].force = [-0.6 * sim["pole"].rotation[2] - 0.1 * sim["pole"].spin[2], 0, 0]
        if step == 40:
            sim["cart"].velocity, sim["pole"].velocity = (sim[name].velocity + [0.01, 0, 0] for name in ("cart", "pole"))
            sim["pin"].torque = 0.01
        sim.step(0.02)
        positions.append(sim["pole"].position)
    return sim, positions


class ControlTest(unittest.TestCase):
    def test_a_force_and_a_torque_are_held_until_they_are_changed(self):
        sim = carom.Simulation(free(bodies=[carom.Body(name="b", mass=6, shape=carom.BoxShape(width=1, height=1, depth=1))]))
        sim["b"].force = [12, 0, 0]
        sim["b"].torque = [0, 0, 0.5]
        sim.step(2)
        sim["b"].force = [0, 0, 0]
        sim.step(1)
        assert_allclose(sim["b"].position, [8, 0, 0], atol=1e-9)
        assert_allclose(np.radians(sim["b"].spin), [0, 0, 1.5], atol=1e-9)
        assert_array_equal(sim["b"].torque, [0, 0, 0.5])
        energy = sim.summary()["energy"]
        assert_allclose([energy["input"], energy["error"]], [48 + 1.125, 0], atol=1e-8)

    def test_a_force_wakes_what_sleeps_and_a_slider_takes_one(self):
        sim = carom.Simulation(crate_on_floor(friction=0.5))
        sim.step(3)
        sim["b"].force = [6.9, 0, 0]
        sim.step(1)
        assert_allclose(sim["b"].velocity, [2, 0, 0], atol=1e-6)
        sim = carom.Simulation(cart_and_pole())
        sim["rail"].force = 2.2
        sim.step(0.5)
        self.assertAlmostEqual(sim.value("px"), 1.1, 8)

    def test_a_force_that_grows_in_steps_breaks_a_crate_away_at_the_right_one(self):
        for interval in (0.001, 0.02, 0.7):
            sim = carom.Simulation(crate_on_floor(friction=0.4, static_friction=0.5))
            forces, speed, travel = np.linspace(1, 8, 50), 0, 0
            for force in forces:
                sim["b"].force = [force, 0, 0]
                sim.step(interval)
                acceleration = force - 0.4 * G if force > 0.5 * G else 0
                travel += interval * (speed + interval * acceleration / 2)
                speed += interval * acceleration
            assert_allclose([sim["b"].position[0], sim["b"].velocity[0]], [travel, speed], rtol=1e-6, atol=1e-8)
            energy = sim.summary()["energy"]
            assert_allclose([energy["dissipated"], energy["error"]], [0.4 * G * travel, 0], rtol=1e-6, atol=1e-6 * energy["input"])

    def test_changing_forces_give_their_impulse_under_every_method(self):
        ring = [carom.Ball(position=[np.cos(turn), 0.2, np.sin(turn)], radius=0.01) for turn in np.linspace(0, 6, 80)]
        scenes = {
            "lone": free(balls=ring[:1]),
            "linked": free(balls=ring, links=[carom.Link(ends=[i, i + 1], stiffness=1e4) for i in range(79)]),
            "heap": free(forces=[carom.Gravity()], planes=[{}], contact={"restitution": 0},
                         balls=[carom.Ball(position=[0.101 * (i % 4) + 0.002 * (i // 4 % 3), 0.06 + 0.101 * (i // 16),
                                                     0.101 * (i // 4 % 4) + 0.002 * (i // 16)], radius=0.05) for i in range(64)])}
        forces = [0, 0, 0, *(3 * np.sin(np.arange(40)) + 1), 0, 0, 2]
        for name, scene in scenes.items():
            with self.subTest(name):
                sim = carom.Simulation(scene)
                for force in forces:
                    sim[0].force = [force, 0, 0]
                    sim.step(0.013)
                self.assertEqual(sim.summary()["approximate"], name == "heap")
                self.assertAlmostEqual(sim.value("px"), 0.013 * sum(forces), 4 if name == "heap" else 9)
                self.assertEqual(pickle.loads(pickle.dumps(sim)).summary(), sim.summary())

    def test_a_joints_load_can_be_changed_in_every_step(self):
        sim = carom.Simulation(cart_and_pole())
        forces = [0, 1, 0, 0, *np.cos(np.arange(30))]
        for force in forces:
            sim["rail"].force = force
            sim["pin"].torque = force / 100
            sim.step(0.02)
        self.assertAlmostEqual(sim.value("px"), 0.02 * sum(forces), 9)
        self.assertAlmostEqual(sim.summary()["energy"]["error"], 0, 9)
        self.assertEqual(sim["rail"].force, forces[-1])

    def test_a_force_disturbs_nothing_that_it_does_not_reach(self):
        scene = cart_and_pole()
        scene["balls"] = [carom.Ball(name="bob", position=[51, 0, 0])]
        scene["joints"].append(carom.Rod(ends=[None, "bob"], points=[[50, 0, 0], None]))
        alone, beside = carom.Simulation(scene), carom.Simulation(scene)
        alone.step(1)
        for step in range(50):
            beside["cart"].force = [step % 3, 0, 0]
            beside.step(0.02)
        assert_array_equal(beside["bob"].position, alone["bob"].position)

    def test_rules_and_measures_follow_a_force_that_changes(self):
        sim = carom.Simulation(free(
            balls=[carom.Ball(name="a", position=[0, 0, 0], radius=0.1, mass=1), carom.Ball(name="b", position=[0.2 + 1.1e-3, 0, 0], radius=0.1)],
            rules=[{"type": "collision", "first": "a", "second": "b", "actions": [{"type": "remove", "target": "b"}]}],
            measures=[{"name": "push", "formula": "a.vx", "take": "max"}]))
        for force in (1, 1e5):  # it strikes 0.15 ms after the second is set
            sim["a"].force = [force, 0, 0]
            sim.step(0.001)
        self.assertEqual(sim.objects, ["a"])
        self.assertAlmostEqual(sim.impacts[0].time, 0.001 + (np.sqrt(1e-6 + 2e5 * (1.1e-3 - 5e-7)) - 1e-3) / 1e5, 8)
        self.assertAlmostEqual(sim.measures["push"], sim["a"].velocity[0], 8)

    def test_reading_between_two_settings_changes_nothing(self):
        ends = []
        for reads in (False, True):
            sim = carom.Simulation(cart_and_pole())
            for step in range(20):
                before = sim["pole"].position if reads else None
                sim["cart"].force = [step % 4, 0, 0]
                if reads:
                    assert_array_equal(sim["pole"].position, before)
                sim["pole"].torque = [0, 0, 0.001 * step]
                sim.step(0.02)
            ends.append(sim.summary())
        self.assertEqual(*ends)

    def test_a_velocity_that_a_joint_forbids_leaves_the_ledger_closed(self):
        sim = carom.Simulation("pendulum")
        sim.step(0.3)
        sim["bob"].velocity = [1, -2, 0]
        with self.assertWarnsRegex(carom.SceneWarning, "projected"):
            sim.step(2)
        self.assertAlmostEqual(sim.summary()["energy"]["error"], 0, 6)

    def test_a_controlled_run_rewinds_pickles_and_copies_to_the_bit(self):
        sim, positions = controlled()
        summary = sim.summary()
        self.assertLess(abs(summary["energy"]["error"]), 1e-8)
        for other in (pickle.loads(pickle.dumps(sim)), sim.copy(), sim):
            self.assertEqual(other.summary(), summary)
            for step in (70, 3, 40, 39, 99):
                other.go_to(round(0.02 * (step + 1), 9))
                assert_array_equal(other["pole"].position, positions[step])
            self.assertEqual(other.summary(), summary)

    def test_setting_after_a_rewind_replaces_what_came_later(self):
        sim, _ = controlled()
        sim.go_to(1)
        sim["pin"].torque = 0
        held = sim["cart"].force
        sim.step(0.5)
        assert_array_equal(sim["cart"].force, held)
        ending = sim.summary()
        sim.go_to(0.1)
        sim.go_to(1.5)
        self.assertEqual(sim.summary(), ending)
        sim.restart()
        self.assertEqual((sim.time, sim["cart"].force[0], sim.scene.get("log")), (0, 0, None))

    def test_a_saved_run_plays_from_its_start_on_the_command_line_and_goes_on_in_python(self):
        sim, positions = controlled()
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "run.json")
            sim.save(path)
            printed = subprocess.run([os.environ["CAROM"], "run", path, "--from", "start", "--time", "2"], capture_output=True, check=True)
            self.assertEqual((sim.summary(), printed.stderr), ({**json.loads(printed.stdout), "solver_seconds": 0}, b""))
            again = carom.Simulation(path)
        for each in (sim, again):
            each["cart"].force = [1, 0, 0]
            each.step(0.5)
        assert_allclose(again["pole"].position, sim["pole"].position, atol=1e-8)
        whole = carom.Simulation(again.scene["start"])
        whole.step(2.5)
        assert_array_equal(whole["pole"].position, sim["pole"].position)

    def test_what_is_put_into_something_during_a_run_is_moved_clear(self):
        for place in ([0.9, 0.25, 0], [3, 0.2, 0]):
            scene = crate_on_floor(friction=0.3, restitution=0)
            scene["bodies"].append({**scene["bodies"][0], "name": "a", "position": [3, 0.25, 0]})
            sim = carom.Simulation(scene)
            sim.step(0.1)
            sim["a"].position = place
            with self.assertWarnsRegex(carom.SceneWarning, "was moved"):
                sim.step(2)
            self.assertGreaterEqual(sim.value("a.x - b.x"), 1)
            assert_allclose([sim["a"].position[1], sim.summary()["energy"]["error"]], [0.25, 0], atol=1e-6)

    def test_small_moves_do_not_add_up_to_an_overlap(self):
        sim = carom.Simulation(free(balls=[carom.Ball(position=[0, 0, 0], radius=1, locked=True),
                                           carom.Ball(name="b", position=[0, 2, 0], radius=1)]))
        with self.assertWarnsRegex(carom.SceneWarning, "was moved"):
            for _ in range(30):
                sim["b"].position = sim["b"].position - [0, 0.005, 0]
                sim.step(0.001)
        self.assertGreater(sim["b"].position[1], 1.99)

    def test_no_reaction_is_that_of_an_old_force(self):
        sim = carom.Simulation(crate_on_floor(friction=0.5))
        sim.step(0.1)
        sim["b"].force = [0, -100, 0]
        self.assertEqual(sim.contacts, [])
        assert_allclose([sim.value("b.normal_force"), sim.value("b.ay")], [100 + G, 0], atol=1e-6)

    def test_setting_a_state_leaves_a_landing_heap_where_it_is(self):
        sim = carom.Simulation({"box": {"size": [0.6, 2, 0.6]}, "contact": {"restitution": 0.3}, "forces": [carom.Gravity()],
                                "make": [{"type": "gas", "count": 400, "radius": 0.04}]})
        places = sim.run(0.6, every=0.6).position[-1]
        sim[0].velocity = [0, 0, 0]
        assert_array_equal(sim.run(0).position[0], places)

    def test_states_that_are_set_at_one_moment_take_effect_together(self):
        sim = carom.Simulation(free(balls=[carom.Ball(name="a", position=[0, 0, 0]), carom.Ball(name="b", position=[1, 0, 0])]))
        sim["a"].position, sim["b"].position = sim["b"].position, sim["a"].position
        assert_array_equal([sim["a"].position[0], sim["b"].position[0]], [1, 0])


if __name__ == "__main__":
    unittest.main()
