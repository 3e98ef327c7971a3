import json

import pytest

from p8git.surfaces.setup.gate_guesses import suggest_gates
from tests.scratch import Scratch


def package(**scripts):
    return json.dumps({"scripts": scripts})


@pytest.mark.parametrize(
    ("files", "gates"),
    [
        ({"README.md": "Run pytest."}, {}),
        (
            {"pyproject.toml": "[tool.ruff]\n[tool.pytest.ini_options]\n# no mypy", "uv.lock": ""},
            {"lint": "uv run ruff check", "test": "uv run pytest -q"},
        ),
        (
            {"package.json": "\ufeff" + package(test="jest", typecheck="tsc"), "yarn.lock": ""},
            {"types": "yarn run typecheck", "test": "yarn run test"},
        ),
        ({"package.json": package(test='echo "Error: no test specified" && exit 1')}, {}),
        ({"package.json": '{"scripts": ['}, {}),
        (
            {"Makefile": "build := out\r\ntest: deps\r\n\tgo test\r\n", "go.mod": ""},
            {"build": "go build ./...", "lint": "go vet ./...", "test": "make test"},
        ),
    ],
)
def test_gates_are_suggested_from_the_projects_files(tmp_path, files, gates):
    Scratch(tmp_path).write(files)
    assert suggest_gates(str(tmp_path)) == gates
