"""Gives a test a display of its own, under Xvfb, and drives a window there by xdotool."""
import subprocess
import time

from support import ProgramTest


class DesktopTest(ProgramTest):
    SCREEN = "1280x720x24"

    def setUp(self):
        super().setUp()
        server = self.start(["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", self.SCREEN],
                            stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        with server.stdout:
            self.environment["DISPLAY"] = ":" + server.stdout.readline().decode().strip()

    def start(self, command, **streams):
        process = subprocess.Popen(command, cwd=self.folder, env=self.environment, **streams)
        self.addCleanup(process.wait)
        self.addCleanup(process.terminate)
        return process

    def xdotool(self, *arguments):
        return subprocess.run(["xdotool", *map(str, arguments)], env=self.environment, text=True,
                              capture_output=True).stdout.strip()

    def window_titled(self, pattern):
        deadline = time.monotonic() + 20
        while not (window := self.xdotool("search", "--name", pattern)):
            self.assertLess(time.monotonic(), deadline, f"no window titled {pattern}")
            time.sleep(0.05)
        return window

    def show(self, command):
        self.program = self.start(command)
        self.window = self.window_titled(" - Carom$")
        self.xdotool("windowfocus", "--sync", self.window)

    def keys(self, names):
        self.xdotool("key", "--delay", 80, *names.split())

    def click(self, x, y):
        self.xdotool("mousemove", "--window", self.window, x, y, "click", 1)
