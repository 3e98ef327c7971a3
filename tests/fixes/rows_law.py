"""The law, its skills, and secrets."""

import shutil

from tests import skillfiles
from tests.checks.secrets.samples import made
from tests.fixes.following import (
    AMEND,
    Row,
    amend_law,
    as_it_stands,
    as_written,
    command,
    commit_as,
    edit,
    merged_first,
    message,
    on_branch,
    undo,
)
from tests.scratch import fake_token
from tests.skillfiles import FOLDER, GUIDELINES, MAIN, SKILL, TEMPLATE


def new_skill(name, path, old, new, words, **others):
    """A skill is added with one fault, and the fix takes the fault out."""
    ways = {words: SKILL} | {text.replace("_", " "): steps for text, steps in others.items()}
    return Row(f"skills/{name}", SKILL | skillfiles.edited(path, old, new), ways)


def team_rule(**keys):
    return amend_law(team={"quiet": {"why": "We log.", "forbid": {"text": "print"}, **keys}})


def secret(name, line, law=None):
    def with_pragma(work):
        first, _, rest = work.read("settings.py").partition("\n")
        work.write({"settings.py": f"{first}  # pragma: allowlist secret\n{rest}"})

    ways = {
        "read it from the environment": {"settings.py": 'value = os.environ["SHOP_KEY"]\n'},
        "pragma: allowlist secret": with_pragma,
        "p8 baseline": as_written,
    }
    return Row(f"secrets/{name}", {"settings.py": f"{line}\n"}, ways, law=law)


_OTHER = ".claude/skills/triage"
_KEY = "-----{0} RSA PRIVATE KEY-----"
_JWT = "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiJvcmRlcnMtYXBpIiwicm9sZSI6ImFkbWluIn0."
LEAK = secret("github-token", f'value = "{fake_token()}"')
EXCUSED = {"settings.py": f'value = "{fake_token()}"  # pragma: allowlist secret\n'}
ROWS = [
    new_skill("yaml", GUIDELINES, "[cause, fix]", "[cause, fix", "Mend the YAML"),
    new_skill("duplicate-key", GUIDELINES, "max_lines", "min_chars", "Merge the two"),
    new_skill("schema", GUIDELINES, "40", "many", "Correct it"),
    new_skill("rule-type", GUIDELINES, "regex_exclude", "forbids", "regex_exclude"),
    new_skill("pattern", GUIDELINES, "'probably'", "'(probably'", "Correct the pattern"),
    new_skill("front-matter", MAIN, "---\n", "", "Start SKILL.md with"),
    new_skill("spec", MAIN, "name: triage", "name: Triage", "`triage`"),
    new_skill("spec", MAIN, "name: triage\n", "", "Add `name: triage`"),
    new_skill("spec", MAIN, "Sort a bug report.", "Sort it. " * 200, "Shorten it"),
    Row(
        "skills/spec",
        SKILL | skillfiles.edited(MAIN, "report.\n", "report.\nowner: shop\n"),
        {"move it under `metadata`": edit(MAIN, "owner: shop", "metadata: {owner: shop}")},
    ),
    Row(
        "skills/spec",
        SKILL | skillfiles.edited(MAIN, "Sort a bug report.", "Use it: often"),
        {"in quotes": edit(MAIN, "Use it: often", "'Use it: often'")},
    ),
    new_skill("unused-key", GUIDELINES, "rules:", "owner: shop\nrules:", "remove the key"),
    new_skill(
        "missing-file",
        MAIN,
        "report.\n",
        "report.\nassets: [assets/form.txt]\n",
        "remove the reference",
        Add_the_file={f"{FOLDER}/assets/form.txt": "Form\n"},
    ),
    new_skill(
        "broken-link",
        MAIN,
        "# Triage",
        "[form](form.md)",
        "Correct the link",
        add_the_file={f"{FOLDER}/form.md": "Form\n"},
        put_it_in_backticks=edit(MAIN, "[form](form.md)", "`[form](form.md)`"),
    ),
    new_skill(
        "idle-rule",
        TEMPLATE,
        "## ",
        "",
        "a template with headings",
        give_the_rule=edit(GUIDELINES, "format_verify", "format_verify\n    format: json"),
    ),
    Row(
        "skills/cut-short",
        SKILL | skillfiles.edited(MAIN, "Sort a bug report.", "Sort bug #12."),
        {"in quotes": edit(MAIN, "Sort bug #12.", "'Sort bug #12.'")},
    ),
    Row(
        "skills/wrong-case",
        [SKILL, {f"{FOLDER}/forms.md": "Forms\n"}, edit(MAIN, "# Triage", "Read FORMS.md.")],
        {"as the file has it": edit(MAIN, "FORMS", "forms")},
    ),
    Row("skills/not-loaded", {MAIN: f"\ufeff{SKILL[MAIN]}"}, {"plain UTF-8": {MAIN: SKILL[MAIN]}}),
    Row(
        "skills/shadowed",
        SKILL
        | {f"{_OTHER}/SKILL.md": SKILL[MAIN], f"{_OTHER}/assets/template.yaml": "template: x\n"},
        {
            "Rename one": [
                lambda work: shutil.move(work.path / _OTHER, work.path / f"{_OTHER}-two"),
                edit(f"{_OTHER}-two/SKILL.md", "triage", "triage-two"),
            ]
        },
    ),
    Row("law/changed", amend_law(gates={"test": "exit 0"}), {}),
    Row("law/changed", SKILL, {}),
    Row("law/weakened", amend_law(rules={"secrets/*": "off"}), {"Undo it": undo}),
    Row("law/invalid", amend_law(gates={"test": 7}), {"Correct": edit(".p8.yaml", "7", '"make"')}),
    Row(
        "law/idle-waiver",
        {"cart.py": "total = 0  # p8-waive tests/skipped: it is slow\n"},
        {"Remove it": {"cart.py": "total = 0\n"}},
        surface=on_branch,
    ),
    Row(
        "law/ignored-file",
        {"web/.p8.yaml": "version: 1\ngates: {test: make}\n"},
        {"move the rest": [{"web/.p8.yaml": "version: 1\n"}, amend_law(gates={"test": "make"})]},
    ),
    Row(
        "law/dead-rule",
        team_rule(paths=["READ.md"]),
        {"Correct its `paths`": team_rule(paths=["README.md"])},
        surface=command("validate"),
    ),
    Row(
        "law/stale-source",
        "p8 decision add --supersedes D-001",
        {
            "Point `from`": team_rule(**{"from": "D-002"}),
            "remove the rule": [
                {".p8.yaml": "version: 1\nrules: {law/stale-source: error}\n"},
                AMEND,
            ],
        },
        ["p8 decision add", team_rule(**{"from": "D-001"})],
    ),
    LEAK,
    secret(
        "private-key",
        made(f'key = "{_KEY.format("BEGIN")}\\n{"⟦a64⟧" * 4}\\n{_KEY.format("END")}"'),
    ),
    secret("jwt", made(f'value = "{_JWT}⟦a43⟧"')),
    secret("discord-token", made('value = "MTA4NzY1NDMyMTA5ODc2NTQzMg.⟦a6⟧.⟦a38⟧"')),
    secret("url-password", made('url = "postgres://shop:⟦a16⟧@db.shop.io/orders"')),
    secret("password", made('password = "⟦a14⟧"')),
    secret("named-secret", made('api_key = "⟦a32⟧"')),
    secret("unknown-token", made('value = "zqx_live_⟦a40⟧"')),
    secret(
        "team-pattern",
        made('value = "SHOP-⟦a12⟧"'),
        {"secrets": {"patterns": [{"name": "shop key", "pattern": r"SHOP-\w{12}"}]}},
    ),
    Row(
        LEAK.rule,
        [LEAK.change, commit_as("Add the settings")],
        {
            "rewriting it": ["git reset --hard main", undo],
            "pragma: allowlist secret": [EXCUSED, commit_as("Mark the sample as no secret")],
            "p8 baseline": [as_written, commit_as("Accept the sample")],
        },
        surface=as_it_stands,
    ),
    Row(
        LEAK.rule,
        [undo, message(f"Add a rate\n\nUse {fake_token()}")],
        {
            "Take it out": message("Add a rate"),
            "end its line": message(f"Add a rate\n\nUse {fake_token()} pragma: allowlist secret"),
        },
    ),
    # With `secrets/suppressed` an error too, a pragma is no way out, and the fix offers none.
    Row(LEAK.rule, LEAK.change, {"Take it out": undo}, law={"rules": {"secrets/*": "error"}}),
    Row(
        "secrets/suppressed",
        EXCUSED,
        {"Take it out": undo},
    ),
]
TOO_LARGE = Row(
    "secrets/too-large",
    {"orders.csv": "order,total\n" * 1000},
    {
        "out of git": ["git rm --cached orders.csv", {".gitignore": "orders.csv\n"}],
        "split it": [{"orders.csv": None}, {f"{n}.csv": "order,total\n" * 500 for n in (1, 2)}],
        "first merge": merged_first(amend_law(secrets={"exclude": ["orders.csv"]}), AMEND),
    },
)
