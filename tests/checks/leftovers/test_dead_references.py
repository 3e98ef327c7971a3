import pytest

PROJECT = {
    "src/pager.py": "PAGE = 1\n",
    "src/cli.py": "CLI = 1\n",
    "docs/guide.md": "# Guide\n\n## Set up (Linux)\n",
    "scripts/build.sh": "make\n",
    "Makefile": "test:\n\tpytest\nlint:\n\truff check\n",
    "package.json": '{"scripts": {"build": "tsc", "dev": "vite"}}',
    ".gitignore": "/src/version.py\n",
}
ALIVE = "Edit `src/pager.py`, `src/cli.py` and `docs/guide.md`, then `make test`.\n\n"


@pytest.mark.parametrize(
    "text",
    [
        "See the [FAQ](docs/faq.md).",
        "[faq]: ./docs/faq.md#top\n\nSee the [faq].",
        '<img src="docs/shop.png">',
        "See [the steps](docs/guide.md#install).",
        "See [below](#usage).",
        "See [concepts](/docs/concepts).",
        "Rows are cached in `src/cache.py`.",
        "Run `make docs` first.",
        "Run `npm run serve` first.",
        "Run `./scripts/deploy.sh --all` first.",
    ],
)
def test_a_new_reference_to_nothing_is_dead(found, text):
    assert found("dead", PROJECT, {"CLAUDE.md": f"{ALIVE}{text}\n"}) == [("CLAUDE.md", 3)]


def test_what_is_there_supposed_planned_or_shown_is_not(found):
    text = """
        [Guide](docs/guide.md#set-up-linux), [site](https://x.test/a.md), [issues](../../issues).
        Paging is in `pager.py:12`; run `npm run build` and `scripts/build.sh`.
        The build has `src/version.py`.
        Create `src/cache.py`.
        For example, `src/users.py`.
        `src/old.py` was removed.
        Each has a `src/<name>.py`, or `src/my_page.py`.
        Write `[text](page.md)`.
        <!-- [Draft](draft.md) -->
        `src/sample.py`:
        ```md
        [Sample](sample.md)
        ```
        make sure that it works
        Run `npm run serve --prefix ../site`, or `make docs -C "$SITE"`.
    """
    lines = "\n\n".join(line.strip() for line in text.split("\n"))
    assert found("dead", PROJECT, {"CLAUDE.md": ALIVE + lines}) == []


@pytest.mark.parametrize(("name", "dead"), [("@shop.js", 0), ("shop.js", 1), ("@./shop.js", 1)])
def test_a_packages_name_is_not_a_files(found, name, dead):
    before = {"shop.js": "", "CLAUDE.md": f"It is in `{name}`.\n"}
    assert len(found("dead", before, {"shop.js": None})) == dead


def test_a_manual_names_its_readers_files(found):
    manual = "Routes go in `src/routes.py`.\n\nModels go in `src/models.py`.\n"
    assert found("dead", PROJECT, {"docs/tutorial.md": manual}) == []


@pytest.mark.parametrize(
    ("text", "after"),
    [
        ("Paging is in `src/pager.py`.", {"src/pager.py": None, "src/pages.py": "PAGE = 1\n"}),
        ("Paging is in `pager.py`.", {"src/pager.py": None}),
        ("Tools are in `scripts/`.", {"scripts/build.sh": None}),
        ("See the [guide](docs/guide.md).", {"docs/guide.md": None}),
        ("Run `make lint`.", {"Makefile": "test:\n\tpytest\n"}),
        ("```sh\nnpm run dev\n```", {"package.json": '{"scripts": {"build": "tsc"}}'}),
    ],
)
def test_an_untouched_document_answers_for_what_the_change_took_away(found, text, after):
    before = PROJECT | {"README.md": text, "CHANGELOG.md": "- Added `src/pager.py`.\n"}
    assert found("dead", before, after) == [("README.md", 1 + text.startswith("```"))]


def test_a_moved_page_or_a_renamed_heading_breaks_links(found):
    page = "# Notes\n\nSee [the pager](src/pager.py).\n"
    before = PROJECT | {"NOTES.md": page, "README.md": "[Use](#use)\n\n## Use\n"}
    after = {"NOTES.md": None, "docs/x/page.md": page, "README.md": "[Use](#use)\n\n## Usage\n"}
    assert found("dead", before, after) == [("README.md", 1), ("docs/x/page.md", 3)]


def test_a_manual_does_not_answer_for_a_file_that_shares_a_name_with_its_readers(found):
    manual = "Yours are `app/a.py`, `app/b.py` and `app/c.py`.\n\nPut paging in `src/pager.py`.\n"
    assert found("dead", PROJECT | {"docs/manual.md": manual}, {"src/pager.py": None}) == []


def test_a_bare_name_of_settings_or_in_an_example_may_be_the_readers(found):
    text = "Edit `settings.json`.\n\nIt reads `.shoprc.js`.\n\nName a file (e.g. `pager.py`).\n"
    gone = dict.fromkeys([".vscode/settings.json", ".shoprc.js", "src/pager.py"])
    before = dict.fromkeys(gone, "{}") | {"README.md": text, "CLAUDE.md": text}
    assert found("dead", before, gone) == [("CLAUDE.md", 1), ("CLAUDE.md", 3)]


def test_a_name_that_several_files_had_is_a_kind_of_file(found):
    gone = dict.fromkeys(["specs/a/spec.json", "specs/b/spec.json"])
    before = dict.fromkeys(gone, "{}") | {"CLAUDE.md": "Set the phase in `spec.json`.\n"}
    assert found("dead", before, gone) == []


def test_hidden_settings_in_a_guide_may_be_the_readers(found):
    text = "It reads `.shop/settings.json`.\n"
    before = {".shop/settings.json": "{}", "docs/use.md": text, "CLAUDE.md": text}
    assert found("dead", before, {".shop/settings.json": None}) == [("CLAUDE.md", 1)]


def test_a_link_may_be_marked_as_still_to_come(found):
    text = "| [A](a.md) | Planned |\n\n[B](b.md) (coming soon)\n\n[C](c.md) has planned outages.\n"
    assert found("dead", PROJECT, {"README.md": text}) == [("README.md", 5)]


@pytest.mark.parametrize(
    "text",
    [
        "Create `src/pager.py`.",
        "Check if `src/pager.py` is there.",
        "`src/pager.py` has been removed: get it from the site.",
    ],
)
def test_a_page_may_expect_a_file_to_be_absent(found, text):
    before = PROJECT | {"CLAUDE.md": f"{text}\n\nThen edit `src/pager.py`.\n"}
    assert found("dead", before, {"src/pager.py": None}) == []


def test_a_translation_keeps_the_fragments_of_its_original(found):
    pages = ["README.ja.md", "docs/en-US/a.md", "docs/ko-KR/a.md", "docs/ui/a.md"]
    after = dict.fromkeys(pages, "[A](#usage)\n\n## Uso\n")
    assert found("dead", PROJECT, after) == [("docs/en-US/a.md", 1), ("docs/ui/a.md", 1)]


def test_docsify_and_plans_link_from_the_top(found):
    before = PROJECT | {"site/_sidebar.md": "", "site/api/a.md": "# A\n", "docs/api/a.md": "# A\n"}
    after = dict.fromkeys(["site/api/b.md", "docs/api/b.md"], "[A](api/a.md)\n")
    after["docs/plans/paging.md"] = "[Guide](docs/guide.md)\n"
    assert found("dead", before, after) == [("docs/api/b.md", 1)]


@pytest.mark.parametrize(("links", "dead"), [(3, 3), (4, 0)])
def test_a_page_whose_links_to_itself_mostly_miss_has_its_own_anchors(found, links, dead):
    page = "".join(f"[Part](#part{n})\n" for n in range(links))
    assert len(found("dead", PROJECT, {"docs/a.md": page})) == dead


def test_a_page_that_a_script_writes_is_there(found):
    site = {"mkdocs.yml": "", "deploy.sh": "cp net/README.md docs/net.md\n"}
    assert found("dead", site, {"docs/a.md": "[A](net.md)\n[B](gif.md)\n"}) == [("docs/a.md", 2)]


def test_a_route_may_have_hyphens_for_its_pages_underscores(found):
    site = {"mkdocs.yml": "", "docs/start.md": "", "docs/use.md": "", "docs/first_steps.md": ""}
    page = "[A](/start)\n[B](/use)\n[C](/first-steps)\n"
    assert found("dead", site, {"docs/index.md": page}) == []


def test_a_record_of_findings_may_name_what_has_gone(found):
    before = PROJECT | {
        "tools/audit-findings.md": "`src/pager.py`",
        "a/findings.md": "`src/cli.py`",
    }
    assert found("dead", before, dict.fromkeys(["src/pager.py", "src/cli.py"])) == []


def test_a_page_that_a_generator_fills_may_have_any_heading(found):
    after = {"README.md": "See [build](docs/cli.md#shop-build).\n"}
    assert found("dead", {"docs/cli.md": "::: mkdocs-click\n    :module: shop\n"}, after) == []


def test_a_sites_route_must_have_a_page(found):
    site = {"mkdocs.yml": "", "docs/guide/start.md": "# A\n", "docs/guide/use.md": "# B\n"}
    page = "[Start](/guide/start)\n[Use](/guide/use)\n[Scripts](/examples/scripts)\n"
    assert found("dead", site, {"docs/index.md": page}) == [("docs/index.md", 3)]


def test_an_old_dead_link_on_an_edited_line_is_not_new(found):
    before = {"README.md": "See [teh FAQ](faq.md).\n"}
    assert found("dead", before, {"README.md": "See [the FAQ](faq.md).\n"}) == []


def test_a_partial_clone_fetches_no_other_file_and_says_what_it_lacks(repo, tmp_path):
    block = "".join(f"    total = add_up(rows, {n})\n" for n in range(9))
    repo.commit("Adopt p8", {".p8.yaml": "version: 1\nleftovers: {copies: true}\n"})
    repo.commit("Start", {"a/old.py": "X = 1\n", "b/x.md": "`a/old.py`\n", "b/y.py": "Y = 1\n"})
    repo.commit("Page the rows", {"a/old.py": None, "a/new.py": f"def f():\n{block}"})
    repo.git("config", "uploadpack.allowFilter", "true")
    clone = type(repo)(tmp_path / "partial")
    repo.git("clone", "--filter=blob:none", "--no-checkout", repo.path.as_uri(), clone.path)
    result = clone.check("--base", "HEAD~1", "--only", "leftovers")
    assert {item["path"] for item in result.json["skipped"]} >= {"b/y.py", "*.md"}
    missing = clone.git("rev-list", "--objects", "--missing=print", "HEAD")
    assert all(f"?{repo.git('rev-parse', f'HEAD:b/{n}')}" in missing for n in ("x.md", "y.py"))
