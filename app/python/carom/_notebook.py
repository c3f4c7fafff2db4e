"""Shows a run in a notebook's cell, as the web page. One cell carries the page, and the others borrow it."""
from __future__ import annotations

import base64
import gzip
import json
import re
import sys
import uuid
from pathlib import Path
from typing import Any

from . import _core
from ._engine import Engine

PAGE = Path(__file__).with_name("index.html")
HEIGHT = 560

# A cell may be drawn before the one that carries the page. It starts only when it comes into view.
CELL = """<div id="{name}" style="height: {height}px">Carom's page is kept in the first cell that showed it. \
If that cell has gone, or this notebook is not trusted, restart the kernel and run the cells again.</div>
<script>(() => {{
  const packed = "{packed}";
  if (packed && !window.caromPage) {{
    const bytes = new Blob([Uint8Array.from(atob(packed), (each) => each.charCodeAt(0))]);
    window.caromPage = new Response(bytes.stream().pipeThrough(new DecompressionStream("gzip"))).blob()
      .then((page) => URL.createObjectURL(new Blob([page], {{ type: "text/html" }})));
    dispatchEvent(new Event("caromPage"));
  }}
  const show = async () => {{
    const src = (await window.caromPage) + "{fragment}";
    const frame = Object.assign(document.createElement("iframe"), {{ title: "Carom", allow: "fullscreen" }});
    frame.style = "width: 100%; height: 100%; border: 0";
    document.querySelectorAll("#{name}").forEach((place) => place.replaceChildren(frame));
    new IntersectionObserver((seen) => seen.at(-1).isIntersecting && !frame.src && (frame.src = src)).observe(frame);
  }};
  window.caromPage ? show() : addEventListener("caromPage", show, {{ once: true }});
}})()</script>"""


def _carries_page() -> bool:
    """Whether this output must hold the page: it is the kernel's first, or it replaces the one that did."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if shell is None or "google.colab" in sys.modules:  # where each output has a window of its own
        return True
    request = getattr(shell, "parent_header", {})
    now = (request.get("metadata", {}).get("cellId"), request.get("header", {}).get("msg_id"))
    cell, execution = getattr(shell, "_carom_carrier", (None, None))
    if execution is not None and (execution == now[1] or cell is None or cell != now[0]):
        return False
    shell._carom_carrier = now
    return True


def _as_lesson(scene: dict[str, Any], end: float) -> None:
    """Makes the page show only the scene, its sliders, its graphs and its timeline, with these very numbers."""
    lesson = scene.pop("lesson", None) or {}
    parameters = scene.pop("parameters", [])
    words = set(re.findall(r"\w+", json.dumps([scene, [each.get("value") for each in parameters]], ensure_ascii=False)))
    scene["parameters"] = [{**each, "draw": False} for each in parameters if not each.get("draw") or each["name"] in words]
    scene["lesson"] = {"duration": end if end > scene.get("time", 0) else lesson.get("duration")}


def cell_html(engine: Engine) -> str:
    if not PAGE.exists():
        return "<p>This install of Carom has no web page to show here. Build its wheel with <code>./package.sh python</code>.</p>"
    scene = json.loads(engine.core.history())
    for moment in [scene["start"], scene] if scene.get("start") else [scene]:
        _as_lesson(moment, engine.core.time())
    fragment = _core.Run.parse(json.dumps(scene)).link("")
    packed = base64.b64encode(gzip.compress(PAGE.read_bytes(), 6)).decode() if _carries_page() else ""
    return CELL.format(name=f"carom-{uuid.uuid4().hex}", height=HEIGHT, packed=packed, fragment=fragment)
