"""Walks and audits a Blender scene in amble. docs/blender.md is its manual."""
import bpy

from . import auditing, components, panels, program, tasks, walking

bl_info = {
    "name": "amble",
    "description": "Walk and audit the scene in amble, and edit its components",
    "author": "The amble authors",
    "blender": (3, 4, 0),
    "location": "3D Viewport > Sidebar > amble",
    "category": "Game Engine",
}

CLASSES = (program.Preferences, *walking.CLASSES, *auditing.CLASSES, *panels.CLASSES)


def register() -> None:
    components.register()
    for each in CLASSES:
        bpy.utils.register_class(each)
    bpy.app.handlers.save_post.append(walking.export_after_save)
    bpy.app.handlers.load_pre.append(forget_file)


def unregister() -> None:
    forget_file()
    bpy.app.handlers.load_pre.remove(forget_file)
    bpy.app.handlers.save_post.remove(walking.export_after_save)
    for each in reversed(CLASSES):
        bpy.utils.unregister_class(each)
    components.unregister()


@bpy.app.handlers.persistent
def forget_file(*_: object) -> None:
    """Keeps the work on one file from landing in the next. An open window of amble stays open."""
    tasks.cancel_all()
    walking.forget_window()
