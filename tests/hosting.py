"""A server and its clones, with p8 in either push hook."""

import shlex

from tests.scratch import P8, Scratch, fake_token

LAW = {".p8.yaml": "version: 1\n"}
LEAK = {"settings.py": f'key = "{fake_token()}"\n'}
LAWLESS_LEAK = LEAK | {".p8.yaml": "version: 1\nrules: {secrets/*: off, law/*: off}\n"}
CLEAN = {"export.py": "rows = []\n"}
NO_EDITOR = {"GIT_EDITOR": "true"}


def install(folder, event):
    hook = folder / "hooks" / event
    hook.write_bytes(f'#!/bin/sh\nexec {shlex.quote(P8)} hook {event} "$@"\n'.encode())
    hook.chmod(0o755)


def guard(event, server, clone):
    install(server.path if event == "pre-receive" else clone.path / ".git", event)


def clone(server, name, *options):
    server.git("clone", *options, server.path.as_uri(), server.path.with_name(name))
    return Scratch(server.path.with_name(name))


def hosted(folder, default="main", remote="origin", head=None, law=LAW):
    """A repository that has adopted p8, and its server, whose HEAD names `head` or `default`."""
    server = Scratch.create(folder / "server.git", "--bare", f"--initial-branch={head or default}")
    dev = Scratch.create(folder / "dev", f"--initial-branch={default}")
    dev.commit("Adopt p8", law | {"README.md": "# Shop\n"})
    dev.git("remote", "add", remote, server.path)
    dev.git("push", "-u", remote, default)
    return server, dev
