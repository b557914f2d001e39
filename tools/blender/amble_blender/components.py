"""Keeps amble's keys in the .blend file, as properties that are made from the schema, and reads them back as JSON.

A key that the user has not set is left out, so amble's own default holds for it.
"""
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import bpy
from bpy import props

from . import axes, schema
from .schema import Json, Key, Kind

# On an object, a material and a scene. It cannot be "amble", which is a custom property that amble itself reads.
ATTRIBUTE = "amble_panel"
OWNERS = {"Object": schema.OBJECT_KEYS + schema.COMPONENTS, "Material": schema.MATERIAL_KEYS,
          "Scene": schema.PLAYER_KEYS}

_classes: list[type] = []


def group_class(name: str, keys: list[Key]) -> type:
    annotations = {key.attribute: property_for(name, key) for key in keys}
    made = type(name, (bpy.types.PropertyGroup,), {"__annotations__": annotations})
    bpy.utils.register_class(made)
    _classes.append(made)
    return made


def number_options(key: Key) -> Json:
    options = {ours: key.limits[theirs] for ours, theirs in (("min", "minimum"), ("max", "maximum"))
               if theirs in key.limits}
    if key.default is not None:
        convert = {Kind.VECTOR: axes.to_blender, Kind.SIZES: axes.swap_sizes}.get(key.kind)
        options["default"] = convert(key.default) if convert else key.default
    return options


def property_for(group: str, key: Key) -> Any:
    common = {"name": key.label, "description": key.help, "options": set()}
    if key.kind in (Kind.GROUPS, Kind.POINTS):
        return props.CollectionProperty(type=group_class(f"{group}_{key.attribute}", key.keys), **common)
    if key.kind == Kind.CHOICE:
        # A file stores a choice as its number, so that must not depend on the order of the words.
        items = [(word, word.replace("-", " ").title(), "", zlib.crc32(word.encode()) >> 9) for word in key.choices]
        return props.EnumProperty(items=items, default=key.default or key.choices[0], **common)
    if key.kind == Kind.FLAG:
        return props.BoolProperty(default=bool(key.default), **common)
    if key.kind == Kind.LAYERS:
        return props.BoolVectorProperty(size=key.limits["maximum"] + 1, subtype="LAYER", **common)
    if key.kind == Kind.OBJECT:
        return props.PointerProperty(type=bpy.types.Object, **common)
    if key.kind in (Kind.TEXT, Kind.FILE):
        subtype = "FILE_PATH" if key.kind == Kind.FILE else "NONE"
        return props.StringProperty(default=key.default or "", subtype=subtype, **common)
    if key.kind == Kind.COLOR:
        return props.FloatVectorProperty(size=4, subtype="COLOR", default=(1, 1, 1, 1), min=0, soft_max=1, **common)
    if key.kind == Kind.INTEGER:
        return props.IntProperty(**number_options(key), **common)
    if key.kind == Kind.NUMBER:
        return props.FloatProperty(precision=3, **number_options(key), **common)
    subtype = "EULER" if key.kind == Kind.ROTATION else "XYZ"
    size = 2 if key.kind == Kind.PAIR else 3
    return props.FloatVectorProperty(size=size, subtype=subtype, **number_options(key), **common)


def is_given(group: Any, key: Key) -> bool:
    if key.kind in (Kind.GROUPS, Kind.POINTS, Kind.OBJECT, Kind.TEXT, Kind.FILE):
        return key.required or bool(getattr(group, key.attribute))
    return key.required or bool(group.is_property_set(key.attribute))


@dataclass
class Reader:
    """Reads properties as the JSON of a level file."""
    name_of: Callable[[Any], str]  # An object's name in the exported file.
    path_of: Callable[[str], str]  # A file's path from there.

    def keys(self, group: Any, keys: list[Key]) -> Json:
        return {key.name: self.value(getattr(group, key.attribute), key) for key in keys if is_given(group, key)}

    def value(self, value: Any, key: Key) -> Any:
        def number(given: float) -> float:
            # Blender keeps 32-bit floats, in which the least of a range may round to less than that.
            return float(max(float(f"{given:.7g}"), key.limits.get("minimum", -float("inf"))))

        readers: dict[Kind, Callable[[], Any]] = {
            Kind.NUMBER: lambda: number(value),
            Kind.FILE: lambda: self.path_of(value),
            Kind.OBJECT: lambda: self.name_of(value),
            Kind.COLOR: lambda: list(value),
            Kind.PAIR: lambda: [number(each) for each in value],
            Kind.VECTOR: lambda: [number(each) for each in axes.to_amble(value)],
            Kind.SIZES: lambda: [number(each) for each in axes.swap_sizes(value)],
            Kind.ROTATION: lambda: axes.euler_to_amble(value),
            Kind.LAYERS: lambda: [layer for layer, is_on in enumerate(value) if is_on],
            Kind.POINTS: lambda: [self.keys(item, key.keys)["point"] for item in value],
            Kind.GROUPS: lambda: [self.keys(item, key.keys) for item in value],
        }
        return readers.get(key.kind, lambda: value)()


def register() -> None:
    for owner, keys in OWNERS.items():
        group = group_class(f"AMBLE_PG_{owner.lower()}", keys)
        setattr(getattr(bpy.types, owner), ATTRIBUTE, props.PointerProperty(type=group))


def unregister() -> None:
    for owner in OWNERS:
        delattr(getattr(bpy.types, owner), ATTRIBUTE)
    while _classes:
        bpy.utils.unregister_class(_classes.pop())
