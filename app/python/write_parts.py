"""Writes carom/parts.py, with a class for each kind of record in the scene's schema: write_parts.py SCHEMA OUT"""
from __future__ import annotations

import json
import keyword
import sys
import textwrap
from pathlib import Path
from typing import Any

Schema = dict[str, Any]

# What Carom alone writes, when it saves a run.
RECORDS_OF_A_RUN = {"$schema", "start", "progress", "impacts", "measures-2", "made", "log", "log_done", "glide", "draws", "wall_draws",
                    "pull", "deformation"}
# A kind's class is named for the kind and then its list, where the kind alone would not say what it is.
SUFFIXES = {"shape": "Shape", "make": "Recipe", "graphs": "Graph", "prototypes": "Prototype", "actions": "Action", "setup": "Action",
            "rules": "Rule"}
NAMES = {"forces-formula": "FormulaForce", "forces-pair": "PairForce", "bodies": "Body", "springs": "Springs", "over": "Pulley",
         "wound": "Drum", "motor": "HingeMotor", "motor-2": "SliderMotor", "parts": "CompoundPart", "exceptions": "ContactException"}

HEAD = """\
# Written by write_parts.py from the descriptions of the scene's fields.
from __future__ import annotations

from typing import Any, Literal, Mapping, Sequence, Union

import numpy as np
import numpy.typing as npt

Number = Union[float, str]
Numbers = Union[Sequence[Number], npt.NDArray[np.floating[Any]]]
USUAL: Any = ...


class Part(dict[str, Any]):
    \"""A piece of a scene, as the dict that its JSON would be. A number may be a formula such as "=2*length".\"""

    def __init__(self, fields: dict[str, Any]) -> None:
        super().__init__((name, value) for name, value in fields.items() if value is not USUAL)
"""


def class_name(definition: str) -> str:
    group, _, kind = definition.partition("-")
    return NAMES.get(definition) or (kind.title() + SUFFIXES.get(group, "") if kind else group.removesuffix("s").title())


def annotation(schema: Schema) -> str:
    options = schema.get("anyOf") or schema.get("oneOf") or schema.get("allOf")
    if options:
        return " | ".join(dict.fromkeys(part for option in options for part in annotation(option).split(" | "))) \
            if "oneOf" in schema else " | ".join(annotation(option) for option in options)
    if "$ref" in schema:
        return class_name(schema["$ref"].rpartition("/")[2]) + " | Mapping[str, Any]"
    if "enum" in schema:
        return f"Literal[{', '.join(map(json.dumps, schema['enum']))}]"
    if schema["type"] == "array":
        item = annotation(schema["items"])
        return "Numbers" if item == "Number" else f"Sequence[{item}]"
    return "Number" if isinstance(schema["type"], list) else {"boolean": "bool", "string": "str", "null": "None"}[schema["type"]]


def class_text(name: str, about: str, record: Schema) -> str:
    fields = {key: value for key, value in record["properties"].items() if key not in RECORDS_OF_A_RUN and "const" not in value}
    words = {key: key + "_" if keyword.iskeyword(key) else key for key in fields}
    lines = [about, ""]
    for key, field in fields.items():
        usual = f" The default is {field['default']!r}." if field.get("default") not in (None, "", []) else ""
        lines += textwrap.wrap(f"{words[key]}: {field['description']}{usual}", 100, subsequent_indent="    ")
    kind = [f'"type": "{record["properties"]["type"]["const"]}"'] if "required" in record else []
    arguments = "".join(f"        {words[key]}: {annotation(field)} = USUAL,\n" for key, field in fields.items())
    members = ", ".join(kind + [f'"{key}": {words[key]}' for key in fields])
    doc = textwrap.indent("\n".join(lines), "    ").lstrip().replace("\\", "\\\\")
    return (f'\n\nclass {name}(Part):\n    """{doc}\n    """\n\n'
            f"    def __init__(\n        self,\n        *,\n{arguments}    ) -> None:\n        super().__init__({{{members}}})\n")


def abouts(schema: Any) -> dict[str, str]:
    """What the first field that holds each definition says of it."""
    found: dict[str, str] = {}
    for record in [schema, *schema["definitions"].values()]:
        for field in record["properties"].values():
            for reference in json.dumps(field).split('"#/definitions/')[1:]:
                found.setdefault(reference.partition('"')[0], field["description"])
    return found


def main(schema_path: str, out: str) -> None:
    schema = json.loads(Path(schema_path).read_text(encoding="utf-8"))
    said = abouts(schema)
    classes = {"Scene": class_text("Scene", "A whole scene, to give to Simulation.", schema)}
    for definition, record in schema["definitions"].items():
        if definition not in RECORDS_OF_A_RUN:
            name = class_name(definition)
            classes[name] = class_text(name, record.get("description") or said[definition], record)
    Path(out).write_text(HEAD + "".join(classes.values()) + f"\n\n__all__ = {sorted(classes)!r}\n", encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
