"""Chooses what is exported, and rebuilds the scene to hold only that.

No collection is changed, since Boolean modifiers and geometry nodes may read from those that are left out.
"""
import enum
from dataclasses import dataclass
from typing import Any, Optional

import bpy
from mathutils import Matrix

from .. import components, schema
from . import names

BOX_EMPTIES = ("CUBE", "SPHERE")  # The ways of drawing an empty that show a volume.


class Role(enum.IntEnum):
    """An object that is met more than once takes the greatest."""
    BARE = 1  # Only its place is needed: it is hidden, but is a parent, a spawn or a component's target.
    UNSEEN = 2  # It is hidden, and collides.
    SHOWN = 3


@dataclass
class Choice:
    role: Role
    suffix: str = ""  # From its collection, to be added to its name.


def placement_of(each: Any) -> Matrix:
    """Its matrix_world as it starts. Blender's own is stale for a hidden object, and moves with a simulation."""
    if each.parent is None:
        return each.matrix_basis.copy()
    return placement_of(each.parent) @ each.matrix_parent_inverse @ each.matrix_basis


def instanced_by(each: Any) -> Any:
    return each.instance_collection if each.instance_type == "COLLECTION" else None


def takes_suffix(each: Any) -> bool:
    """A suffix would turn any empty into a box, and hide a spawn from amble."""
    if names.suffix_of(each.name) or names.is_proxy(each.name) or names.is_spawn(each.name):
        return False
    if each.type == "EMPTY":
        return bool(instanced_by(each) or (each.empty_display_type in BOX_EMPTIES and not each.children))
    return each.type in ("MESH", "CURVE", "SURFACE", "FONT", "META")


def is_collider(each: Any, suffix: str) -> bool:
    panel = getattr(each, components.ATTRIBUTE)
    typed = {key.removeprefix("amble.").split(".")[0]: each[key] for key in each.keys()}
    collision = panel.collision if panel.is_property_set("collision") else typed.get("collision", "none")
    return bool((suffix or names.suffix_of(each.name)) in names.COLLIDING or names.is_proxy(each.name)
                or (each.rigid_body and each.rigid_body.type == "PASSIVE")
                or panel.collider or "collider" in typed or collision != "none")


def boolean_cutters() -> set[Any]:
    cutters = set()
    for modifier in (modifier for each in bpy.data.objects for modifier in each.modifiers):
        if modifier.type == "BOOLEAN" and modifier.operand_type == "OBJECT":
            cutters.add(modifier.object)
        elif modifier.type == "BOOLEAN" and modifier.collection:
            cutters.update(modifier.collection.all_objects)
    return cutters


def needed_by(each: Any) -> list[Any]:
    """The objects whose places it depends on, or that its components name."""
    panel = getattr(each, components.ATTRIBUTE)
    picked = [getattr(item, key.attribute) for component in schema.COMPONENTS
              for item in getattr(panel, component.attribute)
              for key in component.keys if key.kind == schema.Kind.OBJECT]
    armatures = [modifier.object for modifier in each.modifiers if modifier.type == "ARMATURE"]
    return [other for other in (each.parent, *armatures, *picked) if other is not None]


class Selection:
    def __init__(self, scene: Any, view_layer: Any) -> None:
        self.choices: dict[Any, Choice] = {}
        self._scene, self._view_layer = scene, view_layer
        self._cutters = boolean_cutters()
        self._instanced = {instanced_by(each) for each in bpy.data.objects}
        self._members: dict[Any, dict[Any, None]] = {}  # Of the scene and of each instanced collection, in order.
        self._gather(scene.collection, view_layer.layer_collection)

    def _gather(self, root: Any, layer: Optional[Any]) -> None:
        members = self._members[root] = {}
        self._visit(root, layer, False, "", members)
        within = set(root.all_objects)
        waiting = list(members)
        while waiting:
            for other in needed_by(waiting.pop()):
                if other in within and other not in members:
                    self._choose(other, Choice(Role.BARE), members)
                    waiting.append(other)
        for each in members:
            source = instanced_by(each) if self.choices[each].role != Role.BARE else None
            if source and source not in self._members:
                self._gather(source, None)

    def _visit(self, collection: Any, layer: Optional[Any], hidden: bool, suffix: str,
               members: dict[Any, None]) -> None:
        """`layer` is the collection in the view layer. Inside an instance there is none."""
        suffix = names.suffix_of(collection.name) or suffix
        if suffix == "-noimp":
            return
        for each in collection.objects:
            own_suffix = suffix if takes_suffix(each) else ""
            is_hidden = (hidden or each.hide_viewport or each.hide_render
                         or (layer is not None and each.hide_get(view_layer=self._view_layer))
                         or (each in self._cutters and each.display_type in ("WIRE", "BOUNDS")))
            if not is_hidden:
                self._choose(each, Choice(Role.SHOWN, own_suffix), members)
            elif is_collider(each, own_suffix) and not (each in self._cutters and own_suffix):
                self._choose(each, Choice(Role.UNSEEN, own_suffix), members)
            elif names.is_spawn(each.name):
                self._choose(each, Choice(Role.BARE), members)
        for index, child in enumerate(collection.children):
            child_layer = layer.children[index] if layer else None
            is_hidden = hidden or child.hide_viewport or child.hide_render or bool(layer and child_layer.hide_viewport)
            # A hidden collection that is instanced is a kit of parts, and its colliders belong to its instances.
            if not (child_layer and child_layer.exclude) and not (is_hidden and child in self._instanced):
                self._visit(child, child_layer, is_hidden, suffix, members)

    def _choose(self, each: Any, choice: Choice, members: dict[Any, None]) -> None:
        members[each] = None
        earlier = self.choices.get(each, choice)
        self.choices[each] = Choice(max(choice.role, earlier.role), earlier.suffix or choice.suffix)

    def rebuild_scene(self) -> None:
        # The exporter follows a chosen object to all of its children.
        orphans = {each: placement_of(each) for each in bpy.data.objects if each.parent and each not in self.choices}
        for each, placement in orphans.items():
            each.parent = None
            each.matrix_basis = placement

        top = self._scene.collection
        for child in list(top.children):
            top.children.unlink(child)
        for each in list(top.objects):
            top.objects.unlink(each)
        copies = {top: top}
        for source, members in self._members.items():
            if source not in copies:
                copies[source] = bpy.data.collections.new(source.name)
                copies[source].instance_offset = source.instance_offset
            for each in members:
                copies[source].objects.link(each)
        for each, choice in self.choices.items():
            each.hide_viewport = each.hide_render = False
            if instanced_by(each):
                each.instance_collection = None if choice.role == Role.BARE else copies[each.instance_collection]
        self._view_layer.update()
