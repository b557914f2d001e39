"""The sidebar's panels, and the operators that edit lists and keys in them."""
from typing import Any

import bpy

from . import components, schema, tasks
from .schema import Key, Kind


def owner_in(context: Any, owner: str) -> Any:
    if owner == "Scene":
        return context.scene
    return context.object if owner == "Object" else context.object.active_material


class EditKey(bpy.types.Operator):
    bl_idname = "amble.edit_key"
    bl_label = "Edit amble Key"
    bl_options = {"UNDO", "INTERNAL"}
    ACTIONS = {"ADD": "Add one to the list", "REMOVE": "Remove this", "SET": "Set this key to the value that is shown",
               "UNSET": "Leave this key out, so that amble's default holds"}
    __annotations__ = {
        "action": bpy.props.EnumProperty(items=[(name, name.title(), text) for name, text in ACTIONS.items()]),
        "owner": bpy.props.StringProperty(default="Object"),
        "group": bpy.props.StringProperty(default=components.ATTRIBUTE),  # Its path from the owner.
        "attribute": bpy.props.StringProperty(),
        "index": bpy.props.IntProperty()}

    @classmethod
    def description(cls, _: Any, properties: Any) -> str:
        return cls.ACTIONS[properties.action]

    def execute(self, context: Any) -> set[str]:
        group = owner_in(context, self.owner).path_resolve(self.group)
        value = getattr(group, self.attribute)
        if self.action == "ADD":
            value.add()
        elif self.action == "REMOVE":
            value.remove(self.index)
        elif self.action == "SET":
            setattr(group, self.attribute, value)
        else:
            group.property_unset(self.attribute)
        return {"FINISHED"}


class AddComponent(bpy.types.Operator):
    """Add one of amble's components to the active object"""
    bl_idname = "amble.add_component"
    bl_label = "Add Component"
    bl_options = {"UNDO"}
    __annotations__ = {"component": bpy.props.EnumProperty(
        name="Component", items=[(key.attribute, key.label, key.help) for key in schema.COMPONENTS])}

    @classmethod
    def poll(cls, context: Any) -> bool:
        return context.object is not None

    def execute(self, context: Any) -> set[str]:
        getattr(getattr(context.object, components.ATTRIBUTE), self.component).add()
        return {"FINISHED"}


def edit_button(layout: Any, action: str, icon: str, group: Any, key: Key, index: int = 0) -> None:
    button = layout.operator(EditKey.bl_idname, text="", icon=icon, emboss=False)
    button.action, button.attribute, button.index = action, key.attribute, index
    button.group = group.path_from_id()
    button.owner = next(name for name in components.OWNERS if isinstance(group.id_data, getattr(bpy.types, name)))


def draw_list(layout: Any, group: Any, key: Key) -> None:
    for index, item in enumerate(getattr(group, key.attribute)):
        box = layout if key.kind == Kind.POINTS else layout.box().column(align=True)
        header = box.row(align=True)
        if key.kind == Kind.POINTS:
            header.prop(item, "point", text="")
        else:
            header.label(text=key.label)
        edit_button(header, "REMOVE", "X", group, key, index)
        if key.kind == Kind.GROUPS:
            draw_keys(box, item, key.keys)


def draw_keys(layout: Any, group: Any, keys: list[Key]) -> None:
    """A key that is left out is dimmed, and can still be edited."""
    for key in keys:
        row = layout.row(align=True)
        if key.kind in (Kind.GROUPS, Kind.POINTS):
            row.label(text=key.label)
            edit_button(row, "ADD", "ADD", group, key)
            draw_list(layout, group, key)
            continue
        given = components.is_given(group, key)
        fields = row.column(align=True)
        fields.active = given
        fields.use_property_split, fields.use_property_decorate = True, False
        fields.prop(group, key.attribute)
        if key.required or key.kind in (Kind.OBJECT, Kind.TEXT, Kind.FILE):
            row.label(icon="BLANK1")
        else:
            edit_button(row, "UNSET" if given else "SET", "RADIOBUT_ON" if given else "RADIOBUT_OFF", group, key)


class Sidebar:
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_category = "amble"


class AMBLE_PT_play(Sidebar, bpy.types.Panel):
    bl_label = "Play"

    def draw(self, context: Any) -> None:
        row = self.layout.row(align=True)
        row.operator("amble.walk", icon="PLAY").start = "SPAWN"
        row.operator("amble.walk", text="From Cursor", icon="CURSOR").start = "CURSOR"
        row = self.layout.row(align=True)
        row.operator("amble.cancel_audit" if "audit" in tasks.running else "amble.audit", icon="VIEWZOOM")
        row.operator("amble.import_walk", icon="CURVE_DATA")
        text = self.layout.column(align=True)
        text.alert = tasks.message.is_error
        character_width = 7 * context.preferences.system.ui_scale  # Pixels.
        for line in tasks.message.lines(max(int(context.region.width / character_width) - 4, 10)):
            text.label(text=line)


class AMBLE_PT_object(Sidebar, bpy.types.Panel):
    bl_label = "Object"

    @classmethod
    def poll(cls, context: Any) -> bool:
        return context.object is not None

    def draw(self, context: Any) -> None:
        group = getattr(context.object, components.ATTRIBUTE)
        draw_keys(self.layout.column(align=True), group, schema.OBJECT_KEYS)
        self.layout.operator_menu_enum(AddComponent.bl_idname, "component", icon="ADD")
        for key in schema.COMPONENTS:
            draw_list(self.layout, group, key)


class AMBLE_PT_material(Sidebar, bpy.types.Panel):
    bl_label = "Material"

    @classmethod
    def poll(cls, context: Any) -> bool:
        return context.object is not None and context.object.active_material is not None

    def draw(self, context: Any) -> None:
        material = context.object.active_material
        self.layout.label(text=material.name, icon="MATERIAL")
        draw_keys(self.layout, getattr(material, components.ATTRIBUTE), schema.MATERIAL_KEYS)


class AMBLE_PT_player(Sidebar, bpy.types.Panel):
    bl_label = "Player"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: Any) -> None:
        draw_keys(self.layout.column(align=True), getattr(context.scene, components.ATTRIBUTE), schema.PLAYER_KEYS)


CLASSES = (EditKey, AddComponent, AMBLE_PT_play, AMBLE_PT_object, AMBLE_PT_material, AMBLE_PT_player)
