"""Works out each object's name and keys, and writes them into the nodes that Blender's exporter has made."""
import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import bpy

from .. import components, schema
from ..schema import Json
from . import names, physics
from .selection import BOX_EMPTIES, Role, Selection, instanced_by

NUMBER = "amble node"  # A custom property by which a node's object is known, whatever the exporter does to names.
SIZED_BY_EMPTY = ("collider", "goal", "forbidden", "fall-zone")


@dataclass
class NodeChanges:
    name: str
    is_bare: bool = False
    keys: Json = field(default_factory=dict)
    children: list[Json] = field(default_factory=list)


def as_extras(keys: Json) -> Json:
    return {f"amble.{name}": value for name, value in keys.items()}


def volume_keys(empty: Any, suffix: str) -> Json:
    """amble takes such an empty for a box of 2 m. This gives it the size and the shape that Blender draws."""
    size = empty.empty_display_size
    shape = {"shape": "sphere", "radius": size} if empty.empty_display_type == "SPHERE" else {"size": 2 * size}
    return {"collision": "none", "collider": shape | {"trigger": suffix == "-trigger"}}


def merge(keys: Json, chosen: Json) -> None:
    """The panel's keys beat those that were worked out, one by one within a component."""
    for name, value in chosen.items():
        if isinstance(value, list):
            own_shape = "shape" in value[0] and name == "collider"
            earlier = {key: each for key, each in keys.get(name, {}).items()
                       if not (own_shape and key in ("size", "radius", "height", "points", "offset"))}
            value = [earlier | value[0], *value[1:]]
            value = value[0] if len(value) == 1 else value
        keys[name] = value


class NodeWriter:
    def __init__(self, scene: Any, selection: Selection, level: Path, home: Path) -> None:
        """`home` is the folder of the user's .blend file."""
        self._scene, self._choices, self._level, self._home = scene, selection.choices, level, home
        self._reader = components.Reader(self._name_of, self._path_of)
        self._with_layers = any(each.rigid_body and physics.collections_of(each) != [0] for each in self._choices)
        self._depsgraph = bpy.context.evaluated_depsgraph_get()
        self._changes = {each: self._changes_for(each) for each in self._choices}
        for holder in bpy.data.objects:
            if holder.rigid_body_constraint:
                self._add_joint(holder)
        self._player = self._reader.keys(getattr(scene, components.ATTRIBUTE), schema.PLAYER_KEYS)
        for number, each in enumerate(self._changes):
            each[NUMBER] = number
        for owner in (*self._changes, *bpy.data.materials, scene):
            owner.property_unset(components.ATTRIBUTE)

    def _suffix_of(self, each: Any) -> str:
        suffix = self._choices[each].suffix if each in self._choices else ""
        # A child of a body is a part of it, and not another body.
        is_part = suffix == "-rigid" and each.parent in self._choices and self._choices[each.parent].suffix == suffix
        return "" if is_part else suffix

    def _name_of(self, each: Any) -> str:
        name = str(each.name) + self._suffix_of(each)
        if each in self._choices and self._choices[each].role == Role.UNSEEN and self._has_shown_child(each):
            return names.undrawn(name)  # The key `visible` would hide its children too.
        return name

    def _has_shown_child(self, each: Any) -> bool:
        return any(self._choices[child].role == Role.SHOWN for child in each.children_recursive)

    def _path_of(self, path: str) -> str:
        if not path:
            return ""
        file = Path(bpy.path.abspath(path, start=str(self._home)))
        on_one_drive = file.drive.lower() == self._level.drive.lower()  # On Windows, no relative path joins two.
        return (Path(os.path.relpath(file, self._level.parent)) if on_one_drive else file).as_posix()

    def _changes_for(self, each: Any) -> NodeChanges:
        role, name = self._choices[each].role, self._name_of(each)
        if role == Role.BARE:
            return NodeChanges(name, is_bare=True)
        keys: Json = {}
        suffix = names.suffix_of(name)
        is_volume = each.type == "EMPTY" and not instanced_by(each) and not each.children
        if each.rigid_body:
            keys = physics.body_keys(each, each.evaluated_get(self._depsgraph), self._with_layers)
            if suffix in (*names.COLLIDING, "-nocol"):
                keys.pop("collision", None)
        elif is_volume and suffix in names.UNDRAWN and not any("collider" in key for key in each.keys()):
            keys = volume_keys(each, suffix)
        is_unseen = role == Role.UNSEEN or (instanced_by(each) and suffix in names.UNDRAWN)
        if is_unseen and not self._has_shown_child(each):
            keys["visible"] = False

        chosen = self._reader.keys(getattr(each, components.ATTRIBUTE), components.OWNERS["Object"])
        if each.type == "EMPTY" and each.empty_display_type in BOX_EMPTIES and "collider" not in keys:
            for component in (item for name in SIZED_BY_EMPTY for item in chosen.get(name, [])):
                if component.get("shape", "box") == "box" and not instanced_by(each):
                    component.setdefault("size", 2 * each.empty_display_size)
        merge(keys, chosen)
        rules = {slot.material.name: rule for slot in each.material_slots if slot.material for rule
                 in self._reader.keys(getattr(slot.material, components.ATTRIBUTE), schema.MATERIAL_KEYS).values()}
        if rules:
            keys["material-collision"] = rules
        return NodeChanges(name, keys=keys)

    def _add_joint(self, holder: Any) -> None:
        joint = physics.joint_of(holder, self._scene)
        if joint is None or joint.body not in self._changes:
            return
        # A body that was left out cannot move, so the world stands in for it.
        connected = {"connected": self._name_of(joint.connected)} if joint.connected in self._changes else {}
        self._changes[joint.body].children.append({
            "name": f"{holder.name} joint", "translation": joint.translation, "rotation": joint.rotation,
            "extras": as_extras({"joint": joint.keys | connected})})

    def write(self, document: Json) -> None:
        nodes = document.setdefault("nodes", [])
        changes = list(self._changes.values())

        def add(node: Json) -> int:
            nodes.append(node)
            return len(nodes) - 1

        for node in list(nodes):
            if NUMBER in node.get("extras", {}):
                own = changes[node["extras"].pop(NUMBER)]
                apply(own, node)
                for child in own.children:
                    node.setdefault("children", []).append(add(dict(child)))
        scene = document["scenes"][document.get("scene", 0)]
        if (metres := self._scene.unit_settings.scale_length) != 1:
            scene["nodes"] = [add({"name": "unit scale", "scale": [metres] * 3, "children": scene.get("nodes", [])})]
        if self._player:
            scene.setdefault("nodes", []).append(
                add({"name": "player settings", "extras": as_extras({"player": self._player})}))


def apply(changes: NodeChanges, node: Json) -> None:
    node["name"] = changes.name
    if changes.is_bare:
        for part in ("mesh", "skin", "weights", "extras"):
            node.pop(part, None)
        return
    extras = node["extras"]
    typed = {key.removeprefix("amble.") for key in extras}
    # A custom property that the user typed beats the same key from elsewhere.
    for name, value in changes.keys.items():
        if name in typed and (not isinstance(value, dict) or not isinstance(extras.get(name), int)):
            continue
        if isinstance(value, dict):
            value = {key: each for key, each in value.items() if f"{name}.{key}" not in typed}
        extras[f"amble.{name}"] = value
