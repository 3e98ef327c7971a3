"""The recipes that open docs/team-rules.md."""

import re

import pytest
import yaml

from tests.scratch import PROJECT

PAGE = (PROJECT / "docs/team-rules.md").read_text(encoding="utf-8")
RECIPES, *OTHERS = (yaml.safe_load(b)["team"] for b in re.findall(r"(?s)```yaml\n(.*?)```", PAGE))
FILES = {
    "src/cart.py": "total = 1\n",
    "src/cli/main.py": "pass\n",
    "src/api/orders.py": "LIMIT = 1\n",
    "src/shop/__init__.py": "",
    "src/shop/domain/order.py": "pass\n",
    "src/views.py": "@login_required\ndef orders(): ...\n",
    "migrations/0001.sql": "CREATE TABLE a ();\n",
    "requirements.txt": "flask==3.0\n",
    "big.py": "pass\n" * 600,
}
# For each: a change that breaks it, and one that is like it and does not.
CHANGES = {
    "no-print": ({"src/cart.py": "print(1)\n"}, {"src/cli/main.py": "print(1)\n"}),
    "migrations-are-final": ({"migrations/0001.sql": "--\n"}, {"migrations/0002.sql": "--\n"}),
    "api-has-changelog": (
        {"src/api/orders.py": "LIMIT = 2\n"},
        {"src/api/orders.py": "LIMIT = 2\n", "CHANGELOG.md": "The limit is 2.\n"},
    ),
    "new-dependency": (
        {"requirements.txt": "flask==3.0\nredis\n"},
        {"requirements.txt": "Flask==3.1\n"},
    ),
    "module-has-test": (
        {"src/tax.py": "RATE = 1\n"},
        {"src/tax.py": "RATE = 1\n", "tests/unit/test_tax.py": "pass\n"},
    ),
    "domain-knows-no-web": (
        {"src/shop/domain/order.py": "from ..web import views\n"},
        {"src/shop/domain/order.py": "from ..webhooks import send\n"},
    ),
    "todo-has-ticket": ({"src/cart.py": "# TODO: tax\n"}, {"src/cart.py": "# TODO(#7): tax\n"}),
    "auth-stays": (
        {"src/views.py": "def orders(): ...\n"},
        {"src/views.py": "class A:\n    @login_required\n    def orders(): ...\n"},
    ),
    "small-files": ({"big.py": "pass\n" * 601}, {"big.py": "pass\n" * 599}),
    "python-through-uv": ("python3 -m pip install redis", "uv run python manage.py check"),
}


def test_there_are_ten_and_none_is_dead(under):
    assert (len(RECIPES), list(RECIPES)) == (10, list(CHANGES))
    rules = RECIPES | {name: rule for block in OTHERS for name, rule in block.items()}
    assert under(rules, FILES).p8("validate", "--strict").code == 0


@pytest.mark.parametrize("name", RECIPES)
def test_a_recipe_stops_its_change_and_no_other(under, name):
    repo = under(RECIPES, FILES)

    def broken(change):
        if isinstance(change, str):
            answer = repo.p8("guard", "--format", "json", "--command", change).json
            return [answer["rule"]] if answer["rule"] else []
        repo.git("reset", "--hard")
        repo.stage(change)
        return repo.check("--only", "team").rules()

    assert list(map(broken, CHANGES[name])) == [[f"team/{name}"], []]
