"""Runs other programs without freezing Blender, and keeps the last message for the user.

A task is a generator that yields each process that it starts, and is resumed when that has ended.
"""
import subprocess
import tempfile
import textwrap
import weakref
from collections.abc import Generator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Optional

import bpy

POLL_SECONDS = 0.1
NO_CONSOLE = getattr(subprocess, "CREATE_NO_WINDOW", 0)  # Windows would otherwise show an empty one.


class Failure(Exception):
    """Its text is for the user."""


class Process:
    """A program whose output goes to a temporary file, since a pipe that nobody reads would stall it."""

    def __init__(self, command: Sequence[object], folder: Optional[Path] = None) -> None:
        self._output = tempfile.TemporaryFile()
        weakref.finalize(self, self._output.close)
        try:
            self.popen = subprocess.Popen([str(word) for word in command], cwd=folder, stdin=subprocess.DEVNULL,
                                          stdout=self._output, stderr=subprocess.STDOUT, creationflags=NO_CONSOLE)
        except OSError as error:
            raise Failure(f"Cannot start {command[0]}: {error.strerror}") from error

    def running(self) -> bool:
        return self.popen.poll() is None

    def lines(self) -> list[str]:
        """What it printed. Call it once it has ended."""
        self._output.seek(0)
        return [line for line in self._output.read().decode(errors="replace").splitlines() if line.strip()]

    def last_words(self) -> str:
        """Why it failed."""
        if self.popen.returncode < 0:
            return f"it was ended by signal {-self.popen.returncode}"
        return (self.lines() or [f"it ended with status {self.popen.returncode}"])[-1]

    def stop(self) -> None:
        """Ends it, after a moment in which it may finish a file."""
        self.popen.terminate()
        try:
            self.popen.wait(timeout=2)
        except subprocess.TimeoutExpired:
            self.popen.kill()
            self.popen.wait()


Steps = Generator[Process, None, None]


@dataclass
class Task:
    steps: Steps
    process: Optional[Process] = None


@dataclass
class Message:
    text: str = ""
    is_error: bool = False

    def lines(self, width: int) -> list[str]:
        return [part for line in self.text.splitlines() for part in textwrap.wrap(line, width)]


message = Message()
running: dict[str, Task] = {}


def say(text: str, is_error: bool = False) -> None:
    """Shows it in the sidebar and on the console, and an error in a pop-up too."""
    def draw_popup(menu: Any, _: Any) -> None:
        for line in message.lines(100):
            menu.layout.label(text=line)

    message.text, message.is_error = text, is_error
    print(f"amble: {text}")
    windows = [] if bpy.app.background else list(bpy.context.window_manager.windows)
    for window in windows:
        for area in window.screen.areas:
            area.tag_redraw()
    if is_error and windows:
        with bpy.context.temp_override(window=windows[0]):
            bpy.context.window_manager.popup_menu(draw_popup, title="amble", icon="ERROR")


def start(name: str, steps: Steps) -> None:
    """Replaces the task of that name, and runs the new one up to its first process."""
    cancel(name)
    running[name] = Task(steps)
    _advance(name)
    if not bpy.app.timers.is_registered(poll):
        bpy.app.timers.register(poll, first_interval=POLL_SECONDS)


def cancel(name: str) -> None:
    task = running.pop(name, None)
    if task and task.process:
        task.process.stop()
        task.steps.close()


def cancel_all() -> None:
    for name in list(running):
        cancel(name)
    message.text = ""


def poll() -> Optional[float]:
    """Resumes the tasks whose processes have ended. As a timer, it returns when to call it again."""
    for name, task in list(running.items()):
        if running.get(name) is task and task.process and not task.process.running():
            _advance(name)
    return POLL_SECONDS if running else None


def _advance(name: str) -> None:
    task = running.pop(name)
    try:
        task.process = next(task.steps)
        running[name] = task
    except StopIteration:
        pass
    except (Failure, OSError) as error:
        say(str(error), is_error=True)
