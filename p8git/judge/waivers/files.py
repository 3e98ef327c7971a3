"""Waivers that are files under `.p8/waivers/`, each good only for the change that adds it."""

import json
import os
import posixpath
import re

from p8git.core.files import write_atomically
from p8git.core.git.change import Change
from p8git.core.git.snapshot import Blob
from p8git.core.law import documents
from p8git.core.law.paths import WAIVERS
from p8git.core.problems import InvalidFile
from p8git.judge.waivers.waiver import Waiver


def brought(change: Change) -> list[Waiver]:
    """Those that are not published yet. A survey of all files is no change, so it brings none."""
    present = change.head.files(WAIVERS) if change.mode != "all" else {}
    if not present:
        return []
    spent = {*change.published().files(WAIVERS), *(change.tip.files(WAIVERS) if change.tip else ())}
    found = (_read(file, blob) for file, blob in present.items() if file not in spent)
    return [waiver for waiver in found if waiver]


def write(change: Change, rule: str, path: str | None, reason: str) -> str:
    """Return the file's path. Its name is random, so that no earlier waiver has used it up."""
    for waiver in brought(change):
        if waiver.file and (waiver.rule, waiver.path, waiver.reason) == (rule, path, reason):
            return waiver.file
    values = {"rule": rule, "path": path, "reason": reason}
    quoted = {key: json.dumps(value, ensure_ascii=False) for key, value in values.items() if value}
    text = "".join(f"{key}: {value}\n" for key, value in quoted.items())
    file = f"{WAIVERS}/{rule.replace('/', '-')}-{os.urandom(4).hex()}.yaml"
    documents.load(text, file, "waiver")
    write_atomically(os.path.join(change.repo.root, file), text.encode())
    return file


def _read(file: str, blob: Blob) -> Waiver | None:
    try:
        data = documents.load(documents.read_text(blob, file), file, "waiver")
    except InvalidFile as error:
        # If the rule can be made out, its findings say what is wrong with the file.
        named = re.search(r"(?m)^rule:\W*([\w/-]+)", blob.text() or "")
        return named and Waiver(named[1], "", file, fault=str(error))
    path = posixpath.normpath(f"/{data.get('path', '')}").strip("/")
    return Waiver(data["rule"], " ".join(data["reason"].split()), file, path=path or None)
