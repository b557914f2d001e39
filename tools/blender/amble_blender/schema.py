"""The keys of level files, read from the JSON Schema that is packed with the add-on."""
import enum
import json
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

Json = dict[str, Any]


class Kind(enum.Enum):
    FLAG = enum.auto()
    INTEGER = enum.auto()
    NUMBER = enum.auto()
    CHOICE = enum.auto()
    TEXT = enum.auto()
    FILE = enum.auto()
    OBJECT = enum.auto()
    COLOR = enum.auto()
    PAIR = enum.auto()
    VECTOR = enum.auto()  # A place or a direction.
    SIZES = enum.auto()  # One for each axis.
    ROTATION = enum.auto()
    LAYERS = enum.auto()
    POINTS = enum.auto()
    GROUPS = enum.auto()  # A list of sets of keys.


@dataclass
class Key:
    name: str
    kind: Kind
    help: str
    default: Any = None
    required: bool = False
    limits: Json = field(default_factory=dict)  # The schema of its numbers.
    choices: list[str] = field(default_factory=list)
    keys: list["Key"] = field(default_factory=list)  # Of each item of a list.

    @property
    def attribute(self) -> str:
        return self.name.replace("-", "_")

    @property
    def label(self) -> str:
        """A key that names an axis, such as lock-y, is shown with Blender's name for that axis."""
        words = self.name.split("-")
        return " ".join({"y": "z", "z": "y"}.get(word, word) for word in words).title()


def in_blender_axes(text: str) -> str:
    names = {"-Z": "+Y", "+Z": "-Y", "Y": "Z", "Z": "Y", "y": "z", "z": "y"}
    return re.sub(r"[-+]Z\b|\b[YZyz]\b", lambda found: names[found[0]], text)


def list_kind(name: str, spec: Json) -> Kind:
    items = spec["items"]
    if items["type"] != "number":
        return {"integer": Kind.LAYERS, "array": Kind.POINTS, "object": Kind.GROUPS}[items["type"]]
    if spec["maxItems"] == 2:
        return Kind.PAIR
    if name == "rotation":
        return Kind.ROTATION
    return Kind.SIZES if items.get("minimum", -1) >= 0 else Kind.VECTOR


def kind_of(name: str, spec: Json) -> Kind:
    """Raises KeyError for a form that the panel has no field for, so that the tests catch a new one."""
    if "anyOf" in spec:
        first, second = spec["anyOf"]
        if "pattern" in first:
            return Kind.COLOR
        return Kind.SIZES if second.get("type") == "array" else kind_of(name, first)
    if "enum" in spec:
        return Kind.CHOICE
    if spec["type"] == "array":
        return list_kind(name, spec)
    if spec["type"] == "string":
        return {"": Kind.TEXT, "file-name": Kind.FILE, "object-name": Kind.OBJECT}[spec.get("format", "")]
    return {"boolean": Kind.FLAG, "integer": Kind.INTEGER, "number": Kind.NUMBER}[spec["type"]]


def read_key(name: str, spec: Json, required: bool) -> Key:
    key = Key(name, kind_of(name, spec), in_blender_axes(spec["description"]), spec.get("default"), required)
    form = spec.get("anyOf", [spec])[0]
    key.limits = form.get("items", form)
    key.choices = [word for word in spec.get("enum", []) if isinstance(word, str)]
    if key.kind == Kind.GROUPS:
        key.keys = read_keys(spec["items"])
    if key.kind == Kind.POINTS:
        key.keys = [Key("point", Kind.VECTOR, key.help, required=True)]
    if key.kind == Kind.ROTATION:
        key.help = "About the object's own axes"
    return key


def read_keys(definition: Json, left_out: tuple[str, ...] = ()) -> list[Key]:
    return [read_key(name, spec, name in definition.get("required", []))
            for name, spec in definition["properties"].items() if name not in left_out]


DEFINITIONS = json.loads((Path(__file__).parent / "level.schema.json").read_text(encoding="utf-8"))["definitions"]
OBJECT_SPECS = DEFINITIONS["object"]["properties"]

COMPONENTS = [Key(name, Kind.GROUPS, in_blender_axes(spec["description"]), keys=read_keys(DEFINITIONS[defined]))
              for name, spec in OBJECT_SPECS.items() if (defined := f"{name}-component") in DEFINITIONS]
# An object's switches and choices. Its name, place and children are Blender's own.
OBJECT_KEYS = [read_key(name, spec, False)
               for name, spec in OBJECT_SPECS.items() if "enum" in spec or spec.get("type") == "boolean"]
PLAYER_KEYS = read_keys(DEFINITIONS["player"], left_out=("spawn", "yaw", "model", "model-yaw"))
MATERIAL_KEYS = [Key("collision", Kind.CHOICE, "How the faces that have this material collide",
                     choices=OBJECT_SPECS["material-collision"]["additionalProperties"]["enum"])]
