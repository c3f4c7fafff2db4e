"""The one function that most parts need. main.py calls it, and writes the trajectory."""
from carom_kit import Scene


def step(state: Scene, dt: float) -> None:
    """Moves everything in `state` on by dt seconds, from state.time. So far nothing moves. To begin:

        for each in state.objects:
            each.position = [x + v * dt for x, v in zip(each.position, each.velocity)]
    """
