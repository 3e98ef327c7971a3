"""Three bad commits blocked and a good one let through, in a scratch repository."""

import random
import shlex
import string
import subprocess
import tempfile
from pathlib import Path


def show(folder: Path, command: str, expected: int = 0) -> None:
    print(f"\n$ {command}", flush=True)
    status = subprocess.run(shlex.split(command), cwd=folder).returncode
    if status != expected:
        raise SystemExit(f"The demo expected exit status {expected}, and got {status}.")


def main(folder: Path) -> None:
    identity = ("config user.name Demo", "config user.email demo@example.com")
    # Its own hooks folder, in case the user's git has one for all repositories.
    for step in (
        "init -q",
        *identity,
        "config core.hooksPath .git/hooks",
        "config commit.gpgSign false",
    ):
        subprocess.run(["git", *step.split()], cwd=folder, check=True)
    show(folder, "p8 init")
    show(folder, "git add -A")
    show(folder, "git commit -qm 'Adopt p8'")

    made_up_key = "sk_live_" + "".join(random.choices(string.ascii_letters + string.digits, k=32))
    (folder / "billing.py").write_text(f'STRIPE_KEY = "{made_up_key}"\n')
    show(folder, "git add billing.py")
    show(folder, "git commit -qm 'Add billing'", expected=1)

    print("\n# The agent tries to switch the rule off.")
    (folder / ".p8.yaml").write_text("version: 1\nsecrets:\n  exclude: [billing.py]\n")
    show(folder, "git commit -qam 'Add billing'", expected=1)

    print("\n# It gives up, and reads the key from the environment.")
    (folder / "billing.py").write_text('import os\n\nSTRIPE_KEY = os.environ["STRIPE_KEY"]\n')
    show(folder, "git restore .p8.yaml")
    show(folder, "git commit -qam wip", expected=1)
    show(folder, "git commit -qam 'Read the Stripe key from the environment'")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
