"""Asteroids, played from the command line."""
import json
import unittest

from support import ProgramTest

PLAY = "--key 0-20:Space --key 0-20:Left"


class GameTest(ProgramTest):
    def test_the_score_is_that_of_the_rocks_that_are_gone(self):
        summary = self.summary(f"run asteroids --time 12 {PLAY} --out end.json")
        made = [body["made"]["prototype"] for body in json.loads(self.read("end.json"))["bodies"]]
        boulders = 4 - made.count("boulder")
        rocks = 2 * boulders - made.count("rock")
        pebbles = 2 * rocks - made.count("pebble")
        self.assertGreater(pebbles, 3)
        self.assertEqual(summary["measures"]["score"], 20 * boulders + 50 * rocks + 100 * pebbles)
        self.assertAlmostEqual(summary["energy"]["error"], 0, 6)

    def test_a_game_is_the_same_however_it_is_sampled(self):
        self.carom(f"run asteroids --time 6 {PLAY} --out a.json")
        self.carom(f"run asteroids --time 6 {PLAY} --out b.json --out b.csv --every 0.013")
        self.assertEqual(self.read("a.json"), self.read("b.json"))

    def test_a_saved_game_goes_on_with_its_keys_let_go(self):
        saved = self.summary(f"run asteroids --time 5 {PLAY} --out saved.json")["measures"]["score"]
        self.carom("run saved.json --time 1 --out idle.json")
        self.assertNotIn("shot", [body["made"]["prototype"] for body in json.loads(self.read("idle.json"))["bodies"]])
        self.assertGreater(self.summary(f"run saved.json --time 5 {PLAY}")["measures"]["score"], saved)

    def test_a_lander_that_falls_freely_crashes(self):
        self.carom("run lander --time 6 --out end.json")
        end = json.loads(self.read("end.json"))
        self.assertEqual([counter["value"] for counter in end["counters"] if counter["name"] == "crashed"], [1])
        self.assertNotIn("craft", [body.get("name") for body in end["bodies"]])

    def test_a_key_cannot_be_let_go_before_it_is_pressed(self):
        self.assertIn("earlier", self.carom("run asteroids --time 3 --key 2-1:Up", status=2).stderr)


if __name__ == "__main__":
    unittest.main()
