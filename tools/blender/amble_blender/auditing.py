"""Audits the scene, and imports walks, while Blender goes on."""
import json
import tempfile
from collections.abc import Generator
from pathlib import Path
from typing import Any

import bpy

from . import exporting, markers, program, tasks

MOST_SUMMARY_LINES = 8


def scene_named(name: str) -> Any:
    """A task keeps a scene's name, since an undo frees the scene that it began with."""
    return bpy.data.scenes.get(name, bpy.context.scene)


def trace(amble: str, walk: Path) -> Generator[tasks.Process, None, list[list[list[float]]]]:
    with tempfile.TemporaryDirectory(prefix="amble-") as folder:
        file = Path(folder, "trace.csv")
        replay = tasks.Process([amble, "replay", walk, "--trace", file])
        yield replay
        if replay.popen.returncode not in program.HAS_RUN or not file.exists():
            raise tasks.Failure("\n".join([f"Replaying {walk.name} failed:", *replay.lines()[-3:]]))
        return markers.read_trace(file)


def audit(amble: str, scene: Any, view_layer: Any) -> tasks.Steps:
    level, folder, name = program.output_path(".glb"), program.output_path("-audit"), scene.name
    tasks.say("Exporting...")
    yield from exporting.export(scene, view_layer, level)
    tasks.say("Auditing...")
    search = tasks.Process([amble, "audit", level, "--out", folder])
    yield search
    if search.popen.returncode not in program.HAS_RUN:
        raise tasks.Failure(f"The audit failed: {search.last_words()}")

    findings = json.loads((folder / "audit.json").read_text(encoding="utf-8"))["findings"]
    markers.clear_findings(scene_named(name))
    for finding in findings:
        markers.add_finding(scene_named(name), Path(finding["walk"]).stem or finding["kind"], finding)
    for walk in [folder / finding["walk"] for finding in findings if finding["walk"]]:
        tasks.say(f"Tracing {walk.stem}...")
        stretches = yield from trace(amble, walk)
        # A fall ends with a respawn, which is no part of the way there.
        markers.add_path(scene_named(name), markers.FINDINGS, f"{walk.stem} path", stretches[:1])
    # The summary, without its line for each finding, which gives a place in amble's axes.
    listed = tuple(Path(finding["walk"]).stem for finding in findings if finding["walk"])
    summary = [line.removeprefix("amble: ") for line in search.lines() if not line.startswith(listed)]
    tasks.say("\n".join(summary[-MOST_SUMMARY_LINES:]))


def import_walk(amble: str, scene: str, walk: Path) -> tasks.Steps:
    tasks.say(f"Replaying {walk.name}...")
    stretches = yield from trace(amble, walk)
    if not stretches:
        raise tasks.Failure(f"{walk.name} runs no ticks, so it has no path.")
    markers.add_path(scene_named(scene), markers.WALKS, walk.stem, stretches)
    tasks.say(f"Imported {walk.name}.")


class Audit(bpy.types.Operator):
    """Search the scene for holes and traps, and mark each with an empty and the path to it"""
    bl_idname = "amble.audit"
    bl_label = "Audit"

    def execute(self, context: Any) -> set[str]:
        return program.start_task(self, "audit", lambda amble: audit(amble, context.scene, context.view_layer))


class CancelAudit(bpy.types.Operator):
    """Stop the audit"""
    bl_idname = "amble.cancel_audit"
    bl_label = "Cancel Audit"

    def execute(self, _: Any) -> set[str]:
        tasks.cancel("audit")
        tasks.say("The audit was cancelled.")
        return {"FINISHED"}


class ImportWalk(bpy.types.Operator):
    """Replay a walk file, and add its path as a curve"""
    bl_idname = "amble.import_walk"
    bl_label = "Import Walk"
    __annotations__ = {"filepath": bpy.props.StringProperty(subtype="FILE_PATH"),
                       "filter_glob": bpy.props.StringProperty(default="*.walk", options={"HIDDEN"})}

    def invoke(self, context: Any, _: Any) -> set[str]:
        context.window_manager.fileselect_add(self)
        return {"RUNNING_MODAL"}

    def execute(self, context: Any) -> set[str]:
        walk = Path(bpy.path.abspath(self.filepath)).absolute()
        return program.start_task(self, f"import {walk}", lambda amble: import_walk(amble, context.scene.name, walk))


CLASSES = (Audit, CancelAudit, ImportWalk)
