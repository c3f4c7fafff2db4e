"""Nothing that a script does may crash the interpreter, or spoil the simulation."""
import signal
import threading
import unittest

import numpy as np

import carom
from scenes import cart_and_pole, free

ENDLESS = {"make": [{"type": "gas", "count": 300, "radius": 0.02}], "parameters": [{"name": "a"}], "measures": [{"name": "m", "formula": "t"}]}


class MisuseTest(unittest.TestCase):
    def test_bad_scenes_are_refused_with_their_place(self):
        for scene, words in [({"balls": [{"radius": -1}]}, "/balls/0/radius"), ("pendlum", "pendulum"), ({"time": np.nan}, "cannot"),
                             ({"title": object()}, "cannot"), ({"forces": [carom.Gravity]}, r"write Gravity\(\)"),
                             (None, "object"), ([1], "object"), ("a\0b", ""), ({"title": "\ud800"}, ""),
                             ({"log": [{"time": 2}, {"time": 1}]}, "/log/1/time")]:
            with self.assertRaisesRegex(carom.SceneError, words):
                carom.Simulation(scene)
        with self.assertRaisesRegex(ValueError, "length"):
            carom.Simulation("pendulum", lenght=1)
        with self.assertRaisesRegex(RuntimeError, "/log.*#9"):
            carom.Simulation({"log": [{"time": 1, "target": "#9"}]}).step(2)

    def test_bad_arguments_change_nothing(self):
        sim = carom.Simulation(cart_and_pole())
        sim.step(0.1)
        before = sim.scene
        for value in ([1, 2], 3, "abc", None, [np.nan, 0, 0], [np.inf, 0, 0], np.zeros((3, 3)), np.zeros((3, 1)), [1j, 0, 0], [10**400, 0, 0]):
            for quantity in ("position", "force", "rotation_matrix"):
                with self.assertRaises(carom.SceneError):
                    setattr(sim["cart"], quantity, value)
        for call in (lambda: sim.step(-1), lambda: sim.step(np.nan), lambda: sim.go_to(-1), lambda: sim.go_to("soon"), lambda: sim.run(1, every=0),
                     lambda: sim.run(1e6, every=1e-6), lambda: sim.run(1e5, every=1e-3), lambda: sim["crat"], lambda: sim[""], lambda: sim["#1e99"],
                     lambda: sim.value("cart.q"), lambda: sim.run(0)["1 +"], lambda: setattr(sim["pin"], "force", 1), lambda: sim.picture((0, 1)),
                     lambda: sim.run(0).film("a.txt"), lambda: sim.restart(a=1), lambda: carom.sweep("pendulum", {"length": []}, time=1),
                     lambda: carom.fit("pendulum", [0, 1], {"bob.x": [1]}, vary="length"), lambda: carom.fit("pendulum", [], {}, vary="length"),
                     lambda: carom.fit("pendulum", [0, 1], np.zeros(2), vary="length")):
            with self.assertRaises(carom.SceneError):
                call()
        with self.assertRaises(ValueError):
            sim["cart"].position[0] = 1
        for name in ("froce", "mass"):
            with self.assertRaisesRegex(AttributeError, "cannot be set"):
                setattr(sim["cart"], name, 1)
        self.assertEqual(sim.scene, before)

    def test_an_object_that_has_been_removed_says_so(self):
        sim = carom.Simulation(free(balls=[carom.Ball(name="b", velocity=[1, 0, 0]), carom.Ball(name="c", position=[1, 0, 0])],
                                    rules=[{"type": "collision", "first": "b", "actions": [{"type": "remove", "target": "b"}]}]))
        gone = sim["b"]
        sim.step(2)
        for use in (lambda: gone.position, lambda: setattr(gone, "force", [1, 0, 0])):
            with self.assertRaisesRegex(carom.SceneError, "no object"):
                use()
        sim.go_to(0)
        self.assertEqual(gone.position[1], 0)

    def test_a_run_that_cannot_go_on_stays_where_it_was(self):
        sim = carom.Simulation(free(balls=[{"name": "b"}], forces=[{"type": "formula", "force": ["sqrt(1 - t)", 0, 0]}]))
        for _ in range(2):
            with self.assertRaisesRegex(RuntimeError, "NaN"):
                sim.run(2)
        sim.step(0.5)
        self.assertAlmostEqual(sim["b"].velocity[0], (1 - 0.5**1.5) / 1.5, 8)

    def test_a_force_that_stops_the_run_can_be_tried_again_and_taken_back(self):
        sim = carom.Simulation({"box": {"walls": "none"}, "counters": [{"name": "n"}], "balls": [
            {"name": "a", "forces": [{"type": "formula", "force": ["0.001*sqrt(0.5 - a.x)", "0", "0"]}]}],
            "rules": [{"type": "collision", "actions": [{"type": "set", "counter": "n", "to": "1"}]}]})
        sim.step(0.101)
        sim["a"].force = [1e7, 0, 0]
        for _ in range(2):
            self.assertRaisesRegex(RuntimeError, "^at 0.1", sim.step, 0.01)
        sim["a"].force = [0, 0, 0]
        sim.step(0.1)
        self.assertLess(sim["a"].position[0], 1e-3)

    def test_ctrl_c_stops_each_long_call_while_other_threads_run_and_are_refused(self):
        signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's background jobs ignore it
        sim = carom.Simulation(ENDLESS)
        refusals = []

        def meddle():
            while not refusals:
                try:
                    sim.time
                except RuntimeError as error:
                    refusals.append(str(error))
            signal.raise_signal(signal.SIGINT)

        for call in (lambda: sim.step(1e9), lambda: sim.run(1e9, every=1e8)):
            refusals.clear()
            thread = threading.Thread(target=meddle)
            with self.assertRaises(KeyboardInterrupt):
                thread.start()
                call()
            thread.join()
            self.assertRegex(refusals[0], "busy")
            self.assertEqual(sim.time, 0)
        with self.assertRaises(KeyboardInterrupt):
            threading.Timer(0.2, signal.raise_signal, [signal.SIGINT]).start()
            carom.sweep(ENDLESS, {"a": [1, 2, 3]}, time=1e9)


if __name__ == "__main__":
    unittest.main()
