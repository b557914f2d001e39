"""Builds scenes in Blender, and checks what amble does with what the add-on exports. tests/blender/run starts it.

An export takes a second or two, so each test puts many cases in one scene.
"""
import importlib
import json
import math
import subprocess
import sys
import tempfile
import time
import unittest
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import bpy
from mathutils import Vector

PROGRAM, ZIP, *CHOSEN = sys.argv[sys.argv.index("--") + 1:]
bpy.ops.preferences.addon_install(filepath=str(Path(ZIP).absolute()))
bpy.ops.preferences.addon_enable(module="amble_blender")
tasks, exporting, walking, schema = (
    importlib.import_module(f"amble_blender.{name}") for name in ("tasks", "exporting", "walking", "schema"))


def wait_until(holds: Callable[[], object]) -> None:
    """With no display, Blender runs no timers."""
    deadline = time.monotonic() + 200
    while not holds():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
        tasks.poll()


def finish_tasks() -> None:
    wait_until(lambda: not tasks.running)


def collection(name: str) -> Any:
    made = bpy.data.collections.new(name)
    bpy.context.scene.collection.children.link(made)
    return made


def add(name: str, data: Any, place: Sequence[float], within: Any = None) -> Any:
    made = bpy.data.objects.new(name, data)
    made.location = place
    (within or bpy.context.scene.collection).objects.link(made)
    return made


def box(name: str, place: Sequence[float], size: Sequence[float] = (2, 2, 2), within: Any = None) -> Any:
    mesh = bpy.data.meshes.new("box")
    corners = [(x * size[0], y * size[1], z * size[2]) for x in (-.5, .5) for y in (-.5, .5) for z in (-.5, .5)]
    mesh.from_pydata(corners, [], [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)])
    return add(name, mesh, place, within)


def activate(each: Any) -> None:
    bpy.context.view_layer.objects.active = each


def component(each: Any, name: str) -> Any:
    activate(each)
    bpy.ops.amble.add_component(component=name)
    return getattr(each.amble_panel, name)[-1]


def body(each: Any, kind: str = "ACTIVE", shape: str = "BOX") -> Any:
    activate(each)
    bpy.ops.rigidbody.object_add(type=kind)
    each.rigid_body.collision_shape = shape
    return each


def lands(x: float, y: float, height: float) -> str:
    """Statements that drop the player at that place of Blender's, and expect it to stop at that height."""
    return f"spawn {x} 4 {-y}\nhold 1.2\nexpect at {x} {height} {-y} 0.05\n"


class InBlender(unittest.TestCase):
    def setUp(self) -> None:
        bpy.ops.wm.read_homefile(use_empty=True)
        folder = tempfile.TemporaryDirectory(suffix=" é")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.level = self.folder / "hall.amble.glb"
        self.scene = bpy.context.scene
        self.choose_program(Path(PROGRAM).absolute())
        bpy.ops.wm.save_as_mainfile(filepath=str(self.folder / "hall.blend"))
        self.floor = box("floor", (0, 0, -0.5), (200, 200, 1))

    def choose_program(self, path: Path) -> None:
        bpy.context.preferences.addons["amble_blender"].preferences.program = str(path)

    def export(self) -> None:
        tasks.say("")
        tasks.start("test", exporting.export(self.scene, bpy.context.view_layer, self.level))
        finish_tasks()
        self.assertEqual(tasks.message.text, "")

    def info(self) -> Any:
        return json.loads(subprocess.check_output([PROGRAM, "info", self.level, "--json"]))

    def nodes(self) -> dict[str, Any]:
        document, _ = importlib.import_module("amble_blender.exporter.glb").read(self.level)
        return {node["name"]: node for node in document["nodes"]}

    def replay(self, statements: str) -> None:
        walk = self.folder / "test.walk"
        walk.write_text(f"format 2\nlevel {self.level.name}\n{statements}")
        done = subprocess.run([PROGRAM, "replay", walk], capture_output=True, text=True)
        self.assertEqual((done.returncode, done.stderr), (0, ""), done.stdout)


class Export(InBlender):
    def test_hidden_things_stay_out_unless_they_collide_and_the_scene_is_untouched(self) -> None:
        layers = bpy.context.view_layer.layer_collection.children
        box("by the eye", (0, 0, 1)).hide_set(True)
        box("in viewports", (5, 0, 1)).hide_viewport = True
        box("in renders", (10, 0, 1)).hide_render = True
        box("blockout", (15, 0, 1), within=collection("blockouts"))
        layers["blockouts"].hide_viewport = True
        box("unticked-col", (20, 0, 1), within=collection("unticked"))
        layers["unticked"].exclude = True
        box("clip-col", (25, 0, 1)).hide_viewport = True
        box("sign", (0, 0, 9)).parent = box("post-col.001", (-25, 0, 1))
        bpy.data.objects["post-col.001"].hide_render = True
        parent = box("hidden parent", (30, 0, 1))
        box("child", (5, 0, 0)).parent = parent
        parent.hide_set(True)

        # One cutter is drawn as wires, and the other is in a collection that is switched off.
        cutter = box("cutter", (0, 0, 1))
        cutter.display_type = "WIRE"
        cutter.parent = box("notched", (40, 0, 1), (4, 4, 2))
        cutter.parent.modifiers.new("cut", "BOOLEAN").object = cutter
        cutters = collection("cutters")
        box("other cutter", (45, 0, 2), within=cutters)
        layers["cutters"].exclude = True
        cut = box("other notched", (45, 0, 1), (4, 4, 2)).modifiers.new("cut", "BOOLEAN")
        cut.operand_type, cut.collection = "COLLECTION", cutters

        kit = collection("kit")
        box("part", (0, 0, 1), within=kit)
        box("part's blockout", (5, 0, 1), within=kit).hide_render = True
        box("part's clip-colonly", (10, 0, 1), within=kit)
        layers["kit"].hide_viewport = True
        instance = add("kit.001", None, (0, 10, 0))
        instance.instance_type, instance.instance_collection = "COLLECTION", kit
        add("lamp", bpy.data.lights.new("lamp", "POINT"), (0, 0, 3))
        add("camera", bpy.data.cameras.new("camera"), (-7, -8, 2))

        activate(self.floor)
        bpy.ops.object.mode_set(mode="EDIT")
        self.scene.frame_set(17)

        def state() -> object:
            return (bpy.context.mode, self.scene.frame_current, bpy.data.filepath, len(bpy.data.collections),
                    [(each.name, list(each.keys()), each.parent, each.visible_get(), each.users_collection)
                     for each in bpy.data.objects])
        before = state()
        self.export()
        self.assertEqual(state(), before)

        heights = {0: 0, 5: 0, 10: 0, 15: 0, 20: 0, 25: 2, 30: 0, 35: 2, 40: 1, 45: 1}
        self.replay("".join(lands(x, 0, height) for x, height in heights.items())
                    + lands(0, 10, 2) + lands(5, 10, 0) + lands(10, 10, 2))
        self.assertIs(self.nodes()["clip-col"]["extras"]["amble.visible"], False)
        self.assertEqual(self.nodes()["post-colonly.001"]["extras"], {})
        info = self.info()
        self.assertEqual((info["lights"], info["spawn_reason"], info["warnings"]), (1, "camera", []))

    def test_collections_empties_and_the_panel_arrive_in_amble_axes(self) -> None:
        box("grass", (0, 0, 1), within=collection("Plants-nocol.001"))
        clips = collection("Clips-colonly")
        volume = add("clip", None, (5, 0, 0), clips)
        volume.empty_display_type, volume.empty_display_size, volume.scale = "CUBE", 0.5, (2, 2, 3)
        add("a plain empty", None, (10, 0, 0), clips)
        hedge = box("hedge", (15, 0, 1))
        hedge.data.materials.append(bpy.data.materials.new("leaf"))
        hedge.data.materials[0].amble_panel.collision = "none"
        component(box("slab", (20, 0, 0)), "collider").size = (4, 6, 1)
        self.scene.amble_panel.speed = 2

        # The lift's trigger is picked, and then gets a suffix from its collection.
        call = add("call", None, (30, 0, 1), collection("zones-trigger"))
        call.empty_display_type, call.empty_display_size = "SPHERE", 3
        rail = component(box("lift", (40, 0, 1)), "rail")
        bpy.ops.amble.edit_key(action="ADD", group=rail.path_from_id(), attribute="points")
        rail.points[0].point, rail.trigger, rail.mode, rail.speed = (1, 2, 3), call, "hold", 10
        rail.wait = 99
        bpy.ops.amble.edit_key(action="UNSET", group=rail.path_from_id(), attribute="wait")

        # Every component, with only the keys that it must have.
        for number, key in enumerate(schema.COMPONENTS):
            item = component(box(f"a {key.name}", (5 * number - 50, 50, 1)), key.attribute)
            for field in key.keys:
                if field.required and field.kind == schema.Kind.FILE:
                    setattr(item, field.attribute, "//media/absent")
        self.export()
        extras = {name: node.get("extras") for name, node in self.nodes().items()}
        self.assertEqual(extras["a sound"], {"amble.sound": {"file": "media/absent"}})
        self.assertEqual([text for text in self.info()["warnings"] if "custom property" in text], [])

        for each in [each for each in bpy.data.objects if each.location.y == 50]:
            bpy.data.objects.remove(each)
        self.export()
        self.replay(lands(0, 0, 0) + lands(5, 0, 1.5) + lands(10, 0, 0) + lands(15, 0, 0) + lands(20, 2.5, 0.5)
                    + "hold 0.5 right\nhold 0.1 right\nexpect speed 1.99 2.01\n" + lands(33.6, 0, 0)
                    + "expect object lift at 40 1 0 0.01\n" + lands(32.9, 0, 0)
                    + "hold 3\nexpect object lift at 41 4 -2 0.01\n")

    def test_keyframes_textures_linked_parts_and_the_unit_scale_arrive(self) -> None:
        lift = box("lift", (10, 0, 1))
        for frame, height in ((0, 1), (24, 5), (48, 1)):
            lift.location.z = height
            lift.keyframe_insert("location", frame=frame)
        self.scene.frame_set(12)

        image = bpy.data.images.new("paint", 2, 2)
        image.save_render(str(self.folder / "paint.png"))
        material = bpy.data.materials.new("paint")
        material.use_nodes = True
        texture = material.node_tree.nodes.new("ShaderNodeTexImage")
        texture.image = bpy.data.images.load("//paint.png")
        material.node_tree.links.new(texture.outputs[0], material.node_tree.nodes["Principled BSDF"].inputs[0])
        self.floor.data.materials.append(material)
        self.floor.data.uv_layers.new()

        kit, library = bpy.data.collections.new("kit"), str(self.folder / "kit.blend")
        box("bush-nocol", (0, 0, 1), within=kit)
        box("rock", (6, 0, 1), within=kit)
        box("sketch", (0, 6, 0), within=kit).parent = bpy.data.objects["rock"]
        bpy.data.objects["sketch"].hide_render = True
        bpy.data.libraries.write(library, {kit})
        bpy.data.batch_remove([kit, *kit.objects])
        with bpy.data.libraries.load(library, link=True) as (_, linked):
            linked.collections = ["kit"]
        instance = add("kit", None, (20, 0, 0))
        instance.instance_type, instance.instance_collection = "COLLECTION", linked.collections[0]

        self.scene.unit_settings.scale_length = 0.5
        self.export()
        self.assertEqual(self.info()["textures"], {"loaded": 1, "missing": []})
        self.replay("hold 1\nexpect object lift at 5 2.5 0 0.01\n"
                    + lands(10, 0, 0) + lands(13, 0, 1) + lands(13, 3, 0))


class Physics(InBlender):
    def join(self, name: str, kind: str, offset: Sequence[float], swapped: bool = False, **settings: Any) -> Any:
        """A box that is joined, at that offset from it, to a fixed one."""
        place = Vector((8 * len(self.moving) - 90, 0, 10))
        pair = [body(box(f"{name} base", place + Vector((0, 0, 5)), (0.2,) * 3), "PASSIVE"),
                body(box(name, place + Vector(offset), (0.4,) * 3))]
        pair[1].rigid_body.linear_damping = pair[1].rigid_body.angular_damping = 0.95
        pair[1].rotation_euler.z, pair[1].scale = 0.5, (1, 2, 1)
        self.moving.append(pair[1])
        holder = add(f"{name} constraint", None, place)
        holder.rotation_euler = settings.pop("turn", (0, 0, 0))
        activate(holder)
        bpy.ops.rigidbody.constraint_add(type=kind)
        constraint = holder.rigid_body_constraint
        constraint.object1, constraint.object2 = reversed(pair) if swapped else pair
        for key, value in settings.items():
            if key.startswith("limit"):
                setattr(constraint, f"use_{key}", True)
                setattr(constraint, f"{key}_lower", value[0])
                setattr(constraint, f"{key}_upper", value[1])
            else:
                setattr(constraint, key, value)
        return holder

    def test_bodies_and_constraints_come_to_rest_where_blender_puts_them(self) -> None:
        self.moving: list[Any] = []
        body(self.floor, "PASSIVE")
        for number, shape in enumerate(("BOX", "SPHERE", "CYLINDER", "CONE", "CONVEX_HULL")):
            self.moving.append(body(box(shape, (4 * number, 20, 1.5), (2, 2, 0.6)), shape=shape))
        level, down = (math.pi / 2, 0, 0), (0, math.pi / 2, 0)
        uneven, shut = (-0.3, 0.9), (0, 0)
        pinned = {f"limit_lin_{axis}": shut for axis in "xyz"}
        unturned = {f"limit_ang_{axis}": shut for axis in "xyz"}
        self.join("fixed", "FIXED", (1, 0, 0))
        self.join("broken", "FIXED", (0, 0, 0), use_breaking=True, breaking_threshold=0.01)
        self.join("unbroken", "FIXED", (0, 0, 0), use_breaking=True, breaking_threshold=0.5)
        self.join("point", "POINT", (1, 0, -1))
        self.join("hinge", "HINGE", (2, 0, 0), turn=level, limit_ang_z=uneven)
        self.join("hinge swapped", "HINGE", (2, 0, 0), True, turn=level, limit_ang_z=uneven)
        self.join("slider", "SLIDER", (0, 0, 0), turn=down, limit_lin_x=uneven)
        self.join("slider swapped", "SLIDER", (0, 0, 0), True, turn=down, limit_lin_x=uneven)
        self.join("piston", "PISTON", (0, 2, 0), limit_lin_x=shut, limit_ang_x=uneven)
        for kind, name in (("GENERIC", "generic"), ("GENERIC_SPRING", "spring")):
            self.join(f"{name} along", kind, (0, 0, 0), turn=level, **pinned | unturned | {"limit_lin_y": uneven})
            self.join(f"{name} about x", kind, (0, 2, 0), **pinned | unturned | {"limit_ang_x": uneven})
            self.join(f"{name} about y", kind, (2, 0, 0), **pinned | unturned | {"limit_ang_y": uneven})
        self.join("sagging", "GENERIC_SPRING", (0, 0, 0), **pinned | unturned | {"limit_lin_z": (-5, 5)},
                  use_spring_z=True, spring_stiffness_z=10, spring_damping_z=3)
        # A motor drives a hinge, about the upright, up to its limit.
        hinge = self.join("driven", "HINGE", (2, 0, 0), limit_ang_z=uneven)
        motor = add("motor", None, hinge.location)
        motor.rotation_euler = down
        activate(motor)
        bpy.ops.rigidbody.constraint_add(type="MOTOR")
        drive, pair = motor.rigid_body_constraint, hinge.rigid_body_constraint
        drive.object1, drive.object2, drive.use_motor_ang = pair.object1, pair.object2, True
        drive.motor_ang_max_impulse = 20

        seconds = 8
        for frame in range(1, seconds * self.scene.render.fps + 1):
            self.scene.frame_set(frame)
        places = {each.name: each.matrix_world.translation.copy() for each in self.moving}
        self.export()
        self.replay(f"spawn 0 0 50\nhold {seconds}\n" + "".join(
            f'expect object "{name}" at {x} {z} {-y} 0.15\n' for name, (x, y, z) in places.items()))


class Tasks(InBlender):
    def test_walk_starts_amble_at_the_cursor_and_each_save_exports(self) -> None:
        # This stands for the window, which needs a display.
        script = self.folder / "window"
        script.write_text('#!/bin/sh\nprintf "%s\\n" "$@" >words.tmp\nmv words.tmp words\nexec sleep 200\n')
        script.chmod(0o755)
        self.choose_program(script)
        self.scene.cursor.location = (-1, 2, 3)
        bpy.ops.amble.walk(start="CURSOR")
        wait_until((self.folder / "words").exists)
        self.addCleanup(walking.window.process.stop)
        self.assertEqual((self.folder / "words").read_text().splitlines(),
                         ["walk", str(self.level), "--spawn=-1.0000,3.0000,-2.0000"])

        box("tower", (0, 0, 1))
        bpy.ops.wm.save_mainfile()
        finish_tasks()
        self.assertEqual(self.info()["triangles"], 24)

    def test_a_failure_is_a_message_and_leaves_the_last_export(self) -> None:
        self.choose_program(self.folder / "absent")
        with self.assertRaisesRegex(RuntimeError, "absent is not a program. Choose it in"):
            bpy.ops.amble.audit()

        self.choose_program(Path(PROGRAM).absolute())
        self.level.write_text("the last export")
        self.floor.hide_set(True)
        bpy.ops.amble.walk()
        finish_tasks()
        self.assertEqual(tasks.message, tasks.Message("The export failed: nothing in the scene is visible", True))
        self.assertEqual(self.level.read_text(), "the last export")

        (self.folder / "bad.walk").write_text("hodl 1\n")
        bpy.ops.amble.import_walk(filepath="//bad.walk")
        finish_tasks()
        self.assertIn("bad.walk:1", tasks.message.text)

    def test_findings_and_walks_arrive_in_blender_axes(self) -> None:
        # A walled strip of floor along +Y, which is open at its far end.
        bpy.data.objects.remove(self.floor)
        box("floor", (0, 4, 1.5), (4, 10, 1))
        for place, size in (((-2, 4, 4), (0.2, 10, 4)), ((2, 4, 4), (0.2, 10, 4)), ((0, -1, 4), (4, 0.2, 4))):
            box("wall", place, size)
        add("spawn", None, (0, 0, 2))
        for _ in range(2):
            bpy.ops.amble.audit()
            self.assertIn("audit", tasks.running, "it has kept Blender waiting")
            finish_tasks()
            marks = bpy.data.collections["amble findings-noimp"].objects
            self.assertEqual(sorted(marks.keys()), ["hole-1", "hole-1 path"])
        self.assertAlmostEqual(marks["hole-1"].location.y, 9, delta=0.5)
        self.assertAlmostEqual(marks["hole-1"].location.z, 2, delta=0.1)
        self.assertLess((marks["hole-1 path"].data.splines[0].points[0].co.xyz - Vector((0, 0, 2))).length, 0.1)
        self.assertEqual(self.info()["triangles"], 48, "the first audit's marks were exported")

        (self.folder / "tour.walk").write_text(f"level {self.level.name}\ngoto 1 2 -5\nspawn 0 2 0\nhold 1 forward\n")
        bpy.ops.amble.import_walk(filepath="//tour.walk")
        finish_tasks()
        first, _ = bpy.data.objects["tour"].data.splines
        self.assertLess((first.points[-1].co.xyz - Vector((1, 5, 2))).length, 0.3)


if not unittest.main(argv=["addon_test", *CHOSEN], exit=False, verbosity=2).result.wasSuccessful():
    sys.exit(1)
