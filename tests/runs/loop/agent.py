"""A stand-in agent CLI, which plays the turns of the script in the folder that it is given."""

import json
import subprocess
import sys
import time
from pathlib import Path

folder = Path(sys.argv[1])
number = len(list(folder.glob("*.prompt")))
(folder / f"{number:03}.prompt").write_bytes(sys.stdin.buffer.read())
turns = json.loads((folder / "turns.json").read_text())
turn = turns[min(number, len(turns) - 1)]

for name, content in turn.get("write", {}).items():
    if content is None:
        Path(name).unlink(missing_ok=True)
    else:
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(content.replace("TURN", str(number)))
for command in turn.get("run", ()):
    subprocess.run(command, check=True)
if turn.get("wait"):
    deadline = time.monotonic() + 60
    while not (folder / "go").exists() and time.monotonic() < deadline:
        (folder / "pulse").write_text(str(time.monotonic()))
        time.sleep(0.02)
sys.stdout.buffer.write(turn.get("say", "").encode())
sys.exit(turn.get("status", 0))
