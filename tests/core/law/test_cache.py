"""A law that one build of p8 validated means nothing to another."""

import os
import shutil

import pytest

from tests.scratch import PROJECT


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("checks/secrets/schema.json", '"exclude"', '"excluds"'),
        ("checks/messages/rules.py", '"messages/wip"', '"messages/wiq"'),
    ],
)
def test_a_build_with_files_of_the_same_size_and_time_validates_again(
    repo, tmp_path, file, old, new
):
    law = "version: 1\nsecrets: {exclude: [docs/]}\nrules: {messages/wip: warning}\n"
    repo.commit(files={".p8.yaml": law})
    package = shutil.copytree(PROJECT / "p8git", tmp_path / "site/p8git")
    env = {"PYTHONPATH": str(package.parent)}
    assert repo.spawn("check", "--staged", env=env).code == 0

    path, before = package / file, (package / file).stat()
    path.write_bytes(path.read_bytes().replace(old.encode(), new.encode()))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    shutil.rmtree(path.parent / "__pycache__", ignore_errors=True)
    result = repo.spawn("check", "--staged", env=env)
    assert (result.code, ".p8.yaml:" in result.err) == (2, True)
