"""What names ask of amble, as docs/importing.md lists it."""
import re

UNDRAWN = ("-colonly", "-convcolonly", "-trigger")
COLLIDING = ("-col", "-convcol", *UNDRAWN)
SUFFIXES = (*COLLIDING, "-rigid", "-nocol", "-noimp")


def plain(name: str) -> str:
    """In lower case, and without Blender's ".001"."""
    return re.sub(r"\.\d+$", "", name.strip().lower())


def suffix_of(name: str) -> str:
    return next((suffix for suffix in SUFFIXES if plain(name).endswith(suffix)), "")


def undrawn(name: str) -> str:
    """The name of a collider that is like this one, but is not drawn."""
    suffix = suffix_of(name)
    if suffix in UNDRAWN or is_proxy(name):
        return name
    at = name.lower().rfind(suffix) + len(suffix)
    return f"{name[:at]}only{name[at:]}" if suffix in COLLIDING else f"{name}-colonly"


def is_proxy(name: str) -> bool:
    return plain(name).startswith(("ucx_", "ubx_", "usp_", "ucp_"))


def is_spawn(name: str) -> bool:
    return re.sub("[ _-]", "", plain(name)) in ("spawn", "spawnpoint", "playerspawn", "playerstart", "infoplayerstart")
