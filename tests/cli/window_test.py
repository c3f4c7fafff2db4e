"""The real window, under Xvfb, driven by xdotool."""
import json
import time
import unittest

from desktop import DesktopTest
from support import CAROM


class RealWindow(DesktopTest):
    def launch(self, *arguments):
        self.show([CAROM, *arguments])

    def save_as(self, name):
        self.keys("ctrl+shift+s")
        self.xdotool("type", "--delay", 60, name)
        self.keys("Return")
        self.window_titled(f"^{name}.json")
        return json.loads(self.read(name + ".json"))

    def test_add_balls_switch_lights_resize_save_quit_and_reopen(self):
        self.launch()
        self.keys("Escape")  # the welcome
        self.click(1040, 222)  # Add ball
        self.window_titled(r"^\*untitled")
        self.keys("plus plus KP_Add minus l space")
        for width, height in ((1, 1), (400, 700), (1000, 600)):
            self.xdotool("windowsize", "--sync", self.window, width, height)
            time.sleep(0.2)
        saved = self.save_as("first")
        self.keys("q")
        self.assertEqual(self.program.wait(60), 0)
        self.assertEqual((len(saved["balls"]), saved["lighting"]["mode"]), (19, "spot"))
        self.assertGreater(saved["time"], 0)
        self.assertIn("first.json", self.read("config/carom/preferences.json"))

        self.launch("first.json")
        again = self.save_as("second")
        self.assertEqual([ball["color"] for ball in again["balls"]],
                         [ball["color"] for ball in saved["balls"]])
        self.assertGreater(again["time"], saved["time"])
        self.assertEqual(again["start"], saved["start"])

    def test_edits_are_recovered_after_a_kill(self):
        self.launch()
        self.keys("Escape plus plus plus")
        deadline = time.monotonic() + 20
        while [len(json.loads(copy.read_text())["balls"])
               for copy in self.folder.glob("config/carom/recovery/*/viewer.json")] != [19]:
            self.assertLess(time.monotonic(), deadline, "no autosave")
            time.sleep(0.1)
        self.program.kill()
        self.program.wait()

        self.launch()
        self.keys("Return")  # Recover
        self.window_titled(r"^\*untitled")
        self.assertEqual(len(self.save_as("recovered")["balls"]), 19)
        self.keys("q")
        self.assertEqual(self.program.wait(60), 0)
        self.assertEqual(list(self.folder.glob("config/carom/recovery/*/*.json")), [])

    def test_keys_reach_the_mobile_after_a_slider_and_not_from_a_field(self):
        self.launch("mobile")
        self.click(1170, 87)  # the depth slider, in its second third
        self.keys("Tab Up Escape Right Up Up Right Down")
        self.click(1170, 295)  # the angle field
        self.keys("minus 1 Return")
        mobile = self.save_as("mobile")["mobile"]
        self.assertEqual(mobile["bump"], [0, 2, -1, 0, 0, 0, 0, 0, 0])
        self.assertEqual((mobile["depth"], mobile["plates"][0]["angle"]), (2, -1))


if __name__ == "__main__":
    unittest.main()
