"""The script that the second Blender runs. The request is its last argument."""
import importlib
import json
import sys
from pathlib import Path

if __name__ == "__main__":
    request = json.loads(sys.argv[-1])
    package = Path(__file__).resolve().parents[1]
    sys.path.insert(0, str(package.parent))
    try:
        importlib.import_module(f"{package.name}.exporter.worker").run(request)
    except Exception as error:
        # An operator's error is a whole traceback, of which the cause is the last line before "Location".
        lines = [line for line in str(error).splitlines() if line.strip() and not line.startswith("Location:")]
        Path(request["fault"]).write_text((lines or [type(error).__name__])[-1], encoding="utf-8")
        raise
