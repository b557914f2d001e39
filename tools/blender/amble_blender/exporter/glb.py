"""Reads and writes the JSON of a GLB file."""
import json
import os
import struct
import time
from pathlib import Path

from ..schema import Json

HEADER = struct.Struct("<4sIII4s")  # The file's magic, version and length; then the first chunk's length and type.


def read(path: Path) -> tuple[Json, bytes]:
    """Its JSON, and the chunks that follow that."""
    data = path.read_bytes()
    end = HEADER.size + HEADER.unpack_from(data)[3]
    return json.loads(data[HEADER.size:end]), data[end:]


def _replace(new: Path, old: Path) -> None:
    """Windows replaces no file that is open, so this waits up to two seconds for amble to finish reading it."""
    for _ in range(20):
        try:
            new.replace(old)
            return
        except PermissionError:
            time.sleep(0.1)
    new.replace(old)


def write(path: Path, document: Json, rest: bytes) -> None:
    """Through a temporary file, since amble may be watching."""
    text = json.dumps(document, separators=(",", ":"), allow_nan=False).encode()
    text += b" " * (-len(text) % 4)
    temporary = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with temporary.open("wb") as file:
            file.writelines([HEADER.pack(b"glTF", 2, HEADER.size + len(text) + len(rest), len(text), b"JSON"),
                             text, rest])
        _replace(temporary, path)
    except OSError as error:
        raise OSError(f"cannot write {path}: {error.strerror}") from error
    finally:
        temporary.unlink(missing_ok=True)
