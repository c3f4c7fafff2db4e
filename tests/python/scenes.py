"""Scenes that several of the tests use."""
import carom

G = 9.8


def cart_and_pole():
    """A cart of 1 kg on a rail, with a rod of 0.1 kg and 1 m that leans by 3°."""
    return carom.Scene(
        box=carom.Box(walls="none"), forces=[carom.Gravity()], planar=True,
        bodies=[carom.Body(name="cart", mass=1, position=[0, 0, 0], shape=carom.BoxShape(width=0.4, height=0.2, depth=0.2)),
                carom.Body(name="pole", mass=0.1, position=["=-0.5*sin(3*deg)", "=0.5*cos(3*deg)", 0], rotation=[0, 0, 3],
                           shape=carom.BoxShape(width=0.02, height=1, depth=0.02))],
        joints=[carom.Slider(name="rail", ends=[None, "cart"], axis=[1, 0, 0]),
                carom.Hinge(name="pin", ends=["cart", "pole"], point=[0, 0, 0])])


def free(**fields):
    return carom.Scene(box={"walls": "none"}, **fields)
