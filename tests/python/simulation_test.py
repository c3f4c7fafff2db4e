"""Running scenes and reading their results."""
import json
import os
import subprocess
import sys
import tempfile
import unittest
import warnings
from pathlib import Path

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import ellipk

import carom
from scenes import G, free

HAS_EGL = os.environ.get("HAS_EGL", "1") == "1"


class SimulationTest(unittest.TestCase):
    def test_a_pendulum_has_its_period_and_a_run_goes_on_from_where_it_is(self):
        sim = carom.Simulation("pendulum", length=0.8)
        run = sim.run(10, every=0.01)
        self.assertEqual((run.t.shape, run["bob"].position.shape, sim.time), ((1001,), (1001, 3), 10))
        self.assertAlmostEqual(sim.measures["period"], 4 * ellipk(0.25) * np.sqrt(0.8 / G), 6)
        assert_array_equal(run["bob.x"], run["bob.x + 0"])
        assert_allclose(run["kinetic + potential"], run["kinetic + potential"][0], atol=1e-7)
        assert_array_equal(sim.run(0.25, every=0.1).t, [10, 10.1, 10.2, 10.25])
        sim.go_to(3)
        assert_array_equal(sim["bob"].position, run["bob"].position[300])
        self.assertEqual(sim["bob"].speed, sim.value("bob.speed"))
        table = run.to_pandas()
        self.assertEqual((table.index.name, table["bob.vy"][3.0]), ("t", sim["bob"].velocity[1]))

    def test_a_soft_body_gives_its_vertices_as_arrays(self):
        sim = carom.Simulation(carom.Scene(forces=[carom.Gravity()], cloths=[carom.Cloth(name="sheet", cells=[3, 2])], solids=[
            carom.Solid(position=[0, 0.6, 0], cell=0.25)]))
        self.assertEqual(sim.soft_bodies, ["sheet", "/solids/0"])
        run = sim.run(0.2, every=0.1)
        self.assertEqual((run["sheet"].vertices.shape, sim["sheet"].triangles.shape, sim["/solids/0"].vertices.shape), ((3, 12, 3), (12, 3), (27, 3)))
        assert_array_equal(run["sheet"].vertices[-1], sim["sheet"].vertices)
        assert_allclose(run["sheet"].vertices[:, 5, 1], -G * run.t**2 / 2, atol=1e-5)
        assert_allclose(sim["sheet"].velocities[:, 1], sim["sheet"].vy)

    def test_every_built_in_scene_gives_the_bits_of_the_command_line(self):
        for name in carom.built_in_scenes():
            printed = subprocess.run([os.environ["CAROM"], "run", name, "--time", "0.5"], capture_output=True, check=True).stdout
            sim = carom.Simulation(name)
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                for _ in range(5):
                    sim.step(0.1)
            self.assertEqual(sim.summary(), {**json.loads(printed), "solver_seconds": 0}, name)

    def test_samples_have_the_bits_of_each_moment(self):
        spinning = [carom.Ball(position=[0.3 * i - 0.6, 0, 0], velocity=[1, i, 3], spin=[100 * i, 0, 40], locked=i == 2) for i in range(5)]
        scenes = [*carom.built_in_scenes(), {"balls": spinning}, {"box": {"walls": "wrap"}, "balls": spinning},
                  *({"box": {"size": [4, 4, 4], "walls": walls}, "make": [{"type": "bodies", "count": 40}]} for walls in ("solid", "wrap"))]
        for scene in scenes:
            with self.subTest(scene), warnings.catch_warnings():
                warnings.simplefilter("ignore")
                sim = carom.Simulation(scene)
                run = sim.copy().run(0.21, every=0.07)
                for row, time in enumerate(run.t):
                    sim.go_to(time)
                    self.assertEqual(len(sim.objects), np.isfinite(run.position[row, :, 0]).sum())
                    for name in sim.objects[:60]:
                        for quantity in ("position", "velocity", "rotation", "spin"):
                            assert_array_equal(getattr(run[name], quantity)[row], getattr(sim[name], quantity), f"{name}.{quantity}")

    def test_samples_of_a_heap_that_falls_asleep_have_them_too(self):
        sim = carom.Simulation("pyramid")
        run = sim.copy().run(10, every=0.05)
        for row in (15, 20, 31, 150, 200):
            sim.go_to(run.t[row])
            assert_array_equal(run.position[row], [sim[name].position for name in sim.objects])
            assert_array_equal(run.rotation[row], [sim[name].rotation for name in sim.objects])

    def test_a_tumbling_body_keeps_its_angular_momentum(self):
        shape = carom.BoxShape(width=0.1, height=0.2, depth=0.4)
        sim = carom.Simulation(free(bodies=[carom.Body(name="b", mass=12, shape=shape, spin=np.array([5, 300, 5]))]))
        run = sim.run(5)
        turn, inertia = run["b"].rotation_matrix, np.diag([0.2, 0.17, 0.05])
        momentum = turn @ inertia @ turn.transpose(0, 2, 1) @ run["b"].spin[..., None]
        assert_allclose(momentum, np.broadcast_to(momentum[0], momentum.shape), atol=1e-5)
        assert_allclose(sim["b"].rotation_matrix, turn[-1], atol=1e-14)
        for matrix in (turn[77], [[0, 0, 1], [1, 0, 0], [0, 1, 0]], [[0, 1, 0], [0, 0, 1], [1, 0, 0]]):
            sim["b"].rotation_matrix = matrix
            assert_allclose(sim["b"].rotation_matrix, matrix, atol=1e-14)

    def test_contacts_impacts_and_joint_forces_are_the_textbooks(self):
        sim = carom.Simulation(free(
            forces=[carom.Gravity()], planes=[carom.Plane()], contact=carom.Contact(restitution=0.5),
            balls=[carom.Ball(name="drop", position=[0, 1.1, 0], radius=0.1, mass=2), carom.Ball(name="bob", position=[5, 1, 0], mass=3)],
            joints=[carom.Rod(name="rod", ends=[None, "bob"], points=[[5, 2, 0], None])]))
        first, second = sim.run(1).impacts
        self.assertEqual((first.a, first.b), ("drop", ""))
        assert_allclose([first.time, second.time, first.impulse], [np.sqrt(2 / G), 2 * np.sqrt(2 / G), 3 * np.sqrt(2 * G)], rtol=1e-8)
        sim.step(3)
        assert_allclose(sum(each.force for each in sim.contacts), [0, 2 * G, 0], atol=1e-6)
        assert_allclose(sim.joint_forces[0].forces[1], [0, 3 * G, 0], atol=1e-6)

    def test_objects_that_come_and_go_are_nan_while_they_are_not_there(self):
        run = carom.Simulation(free(
            balls=[carom.Ball(name="old")], prototypes=[carom.BallPrototype(name="p", position=[3, 0, 0])],
            rules=[carom.TimerRule(at=0.5, actions=[carom.AddAction(prototype="p")])])).run(1, every=0.4)
        assert_array_equal(np.isnan(run.position[:, 1, 0]), [True, True, False, False])

    def test_a_sweep_has_an_axis_for_each_parameter(self):
        angles = np.arange(15, 80, 15)
        found = carom.sweep("projectile", {"angle": angles, "speed": [5, 10]}, time=3)
        self.assertEqual(found["range"].shape, (5, 2))
        assert_allclose(found["range"], found["speed"] ** 2 * np.sin(np.radians(2 * found["angle"])) / G, atol=1e-6)
        with self.assertWarnsRegex(carom.SceneWarning, "no value"):
            self.assertTrue(np.isnan(carom.sweep("projectile", {"angle": [45]}, time=0.1)["range"]).all())

    def test_a_fit_finds_a_launch(self):
        t = np.linspace(0, 0.8, 9)
        heights = 0.2 + 8 * np.sin(0.7) * t - G / 2 * t**2
        heights[3] = np.nan
        found = carom.fit("projectile", t, {"shot.y": heights, "shot.vx*t": 8 * np.cos(0.7) * t}, vary=["speed", "angle"])
        assert_allclose([found.values["speed"], found.values["angle"]], [8, np.degrees(0.7)], rtol=1e-7)

    def test_parts_have_help_and_refuse_a_mistyped_name(self):
        self.assertIn("radius: ", carom.Ball.__doc__)
        self.assertEqual(carom.Measure(name="m", from_=1), {"name": "m", "from": 1})
        with self.assertRaisesRegex(TypeError, "radus"):
            carom.Ball(radus=1)
        with self.assertWarnsRegex(carom.SceneWarning, "radus"):
            carom.Simulation({"balls": [{"radus": 1}]})

    def test_no_opengl_is_loaded_to_simulate(self):
        code = "import carom; carom.Simulation('cradle').run(1); print(open('/proc/self/maps').read())"
        loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
        self.assertIn("_core", loaded)
        if HAS_EGL:
            self.assertNotRegex(loaded, r"lib(E?GL|OpenGL|X11|glfw)")

    @unittest.skipUnless(HAS_EGL, "pictures need OpenGL")
    def test_a_still_is_the_command_lines_and_a_film_has_its_frames(self):
        from PIL import Image
        sim = carom.Simulation("cradle")
        run = sim.run(0.4)
        with tempfile.TemporaryDirectory() as folder:
            subprocess.run([os.environ["CAROM"], "render", "cradle", "--time", "0.4", "--size", "160x90", "--out", f"{folder}/a.png"], check=True)
            assert_array_equal(np.asarray(sim.picture((160, 90)))[..., :3], np.asarray(Image.open(f"{folder}/a.png").convert("RGB")))
            run.film(Path(folder, "a.gif"), size=(160, 90), fps=10)
            with Image.open(f"{folder}/a.gif") as film:
                self.assertEqual((film.size, film.n_frames), ((160, 90), 5))


if __name__ == "__main__":
    unittest.main()
