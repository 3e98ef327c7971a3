import pytest


def block(name, lines=12):
    steps = (f"    total = add_up(rows[{n}], total)\n" for n in range(lines))
    return f"def {name}(rows):\n{''.join(steps)}"


def module(lines, word="row"):
    return "".join(f"{word}_{n} = load_{word}({n})\n" for n in range(lines))


@pytest.mark.parametrize("path", ["src/shop/b.py", "tools/report/b.py"])
def test_a_pasted_block_is_a_copy_in_any_folder(found, path):
    pasted = block("b").replace("rows[5]", "rows[-1]")
    assert found("copy", {"src/shop/a.py": block("a")}, {path: pasted}) == [(path, 2)]


def test_a_block_pasted_below_itself_is_a_copy(found):
    after = {"src/a.py": block("a") + block("b")}
    assert found("copy", {"src/a.py": block("a")}, after) == [("src/a.py", 15)]


def test_old_copies_that_are_reworded_are_not_new(found):
    twice = block("a") + block("b")
    assert found("copy", {"src/a.py": twice}, {"src/a.py": twice.replace("add_up", "sum_up")}) == []


def test_two_new_blocks_may_repeat_each_other(found):
    after = {"src/a.py": block("a"), "src/b.py": block("b")}
    assert found("copy", {}, after) == [("src/a.py", 2), ("src/b.py", 2)]


@pytest.mark.parametrize(
    "after",
    [
        {"src/a.py": "A = 1\n", "src/b.py": block("a")},
        {"src/a.py": None, "lib/a.py": block("a")},
        {"src/b.py": block("b", 7)},
        dict.fromkeys(["a.lua", "b.lua"], "".join(f"local x{n} = ngx.x{n}\n" for n in range(12))),
        {
            "tests/test_b.py": block("b"),
            "examples/b.py": block("b"),
            "src/a_windows.py": block("b"),
        },
    ],
)
def test_a_move_a_short_block_a_test_or_a_port_is_no_copy(found, after):
    assert found("copy", {"src/a.py": block("a")}, after) == []


@pytest.mark.parametrize(
    ("ending", "line"),
    [
        ("tsx", '<Row of={{rows[{n}]}}>\n  className="row-{n} wide"\n'),
        ("sql", "LEFT JOIN rows r{n} ON r{n}.id = a.id\n"),
        ("go", "\tWithMargin({n}).\n"),
        ("ts", "async read{n}(path: string): Promise<string> {{\n"),
    ],
)
def test_markup_a_query_a_chain_or_a_signature_is_no_copy(found, ending, line):
    text = "".join(line.format(n=n) for n in range(12))
    assert found("copy", {f"src/a.{ending}": text}, {f"src/b.{ending}": text}) == []


def test_a_row_of_methods_that_only_forward_is_no_copy(found):
    row = "".join(f"def add{n}(self, x):\n    self.inner.add{n}(x)\n" for n in range(12))
    assert found("copy", {"src/a.py": row}, {"src/b.py": row}) == []


@pytest.mark.parametrize(("first", "copies"), [("", 0), ("await ", 1)])
def test_the_async_form_of_a_blocking_function_is_no_copy(found, first, copies):
    def waiting(name, word):
        text = block(name).replace("add_up(rows[3]", f"{word}add_up(rows[3]")
        return text.replace("add_up(rows[7]", f"{word}add_up(rows[7]")

    before, after = {"src/a.py": waiting("a", first)}, {"src/b.py": waiting("b", "await ")}
    assert len(found("copy", before, after)) == copies


def test_a_script_that_another_language_embeds_is_no_copy(found):
    after = {"src/a.py": block("a"), "src/b.ts": f"const SCRIPT = `\n{block('a')}`;\n"}
    assert found("copy", {}, after) == []


def test_the_successor_of_deprecated_code_is_no_copy(found):
    after = {"src/a.py": f"@deprecated\n{block('a')}", "src/b.py": block("b")}
    assert found("copy", {"src/a.py": block("a")}, after) == []


def test_numbered_files_are_a_series(found):
    assert found("copy", {"src/step_1.py": block("a")}, {"src/step_2.py": block("b")}) == []


def test_a_shared_outline_is_no_copy(found):
    steps = (f"    total = add_up(rows[{n}], total)\n    show_row({n})\n" for n in range(12))
    assert found("copy", {"src/a.py": block("a")}, {"src/b.py": "".join(steps)}) == []


@pytest.mark.parametrize(("lines", "copies"), [(12, 0), (16, 1)])
def test_a_copy_from_another_package_must_be_longer(found, lines, copies):
    before = {"cli/pyproject.toml": "", "cli/a.py": block("a", lines)}
    assert len(found("copy", before, {"src/b.py": block("b", lines)})) == copies


def test_a_file_that_is_put_into_another_language_keeps_its_old_copies(found):
    after = {"src/a.rb": None, "src/a.py": block("a") + block("b")}
    assert found("copy", {"src/a.rb": module(9)}, after) == []


@pytest.mark.parametrize(
    ("after", "message", "expected"),
    [
        ({"src/cart.py": None}, "Fix the name of the database", True),
        ({"src/cart.py": module(30)}, "Fix the name of the database", True),
        ({"src/cart.py": module(60)}, "Fix the name of the database", False),
        ({"src/cart.py": None}, "Fix the name\n\nAlso drop what nothing calls.", False),
        ({"src/cart.py": None}, "Fix the shop by taking the cart out", False),
        ({"src/cart.py": None}, "Prepare the release", False),
        ({"src/cart.py": "A = 1\n", "src/b.py": module(150)}, "Fix the name", False),
    ],
)
def test_a_large_removal_needs_a_word(found, after, message, expected):
    places = found("unexplained", {"src/cart.py": module(150)}, after, message)
    assert places == [("src/cart.py", None)] * expected


def test_a_removal_is_judged_by_the_commit_that_makes_it(repo):
    repo.commit("Start the project", {"a/cart.py": module(150), "b/menu.py": module(150, "dish")})
    repo.commit("Prepare the release", {"a/cart.py": None})
    repo.commit("Fix the name", {"b/menu.py": None})
    findings = repo.check("--base", "HEAD~2").findings("leftovers/unexplained")
    assert [finding["path"] for finding in findings] == ["b/menu.py"]


def test_a_generated_table_may_shrink(found):
    before = {"src/cart.py": f"# Generated by make_table.py\n{module(150)}"}
    assert found("unexplained", before, {"src/cart.py": None}, "Fix the name") == []


def test_lines_that_the_subject_is_about_are_not_lost(found):
    before, after = {"src/cart.py": module(150, "coupon")}, {"src/cart.py": module(9, "coupon")}
    assert found("unexplained", before, after, "fix: ask the server for each coupon") == []


@pytest.mark.parametrize(
    ("path", "after", "message"),
    [
        ("ui-research.md", {}, "Fix the name"),
        ("docs/FIX_SUMMARY.md", {}, "Fix the name"),
        ("test_db.py", {}, "Fix the name"),
        ("debug_db.py", {}, "Fix the name"),
        ("src/page.html", {"src/page.html.gz": "packed"}, "Fix the name"),
        ("src/android_net.py", {}, "android: fix the call"),
        ("src/cart.py", {}, "fix: load each menu lazily"),
        ("src/cart.py", {}, "fix: break down large files"),
    ],
)
def test_a_file_may_go_as_a_stray_an_archive_or_the_topic(found, path, after, message):
    assert found("unexplained", {path: module(150, "menu")}, {path: None} | after, message) == []


def test_a_file_that_is_thinned_evenly_or_split_up_is_not_lost(found):
    lines = module(450, "menu").splitlines(keepends=True)
    before = {"src/a.py": module(300), "src/b.py": "".join(lines)}
    thinned = "".join(module(300).splitlines(keepends=True)[::3])
    after = {"src/a.py": thinned, "src/b.py": "".join(lines[:9]), "lib/c.py": "".join(lines[200:])}
    assert found("unexplained", before, after, "Fix the name") == []


def test_what_a_moved_tree_leaves_behind_is_not_lost(found):
    before = {f"old/{word}.py": module(150, word) for word in ("cart", "menu", "page")}
    after = dict.fromkeys(before) | {f"new/{w}.py": module(150, w) for w in ("cart", "menu")}
    assert found("unexplained", before, after, "Fix the name") == []


def test_a_removal_that_is_not_committed_waits_for_its_report(repo, tmp_path):
    repo.commit("Start the project", {"src/cart.py": module(150)})
    repo.write({"src/cart.py": None})
    assert repo.check().rules("leftovers") == []
    for text, expected in (("Fix the name.", 1), ("Fix the name, and delete dead code.", 0)):
        (report := tmp_path / "report.md").write_text(text)
        assert len(repo.check("--report", report).rules("leftovers")) == expected


STUBS = {
    "a.rs": 'fn a(t: &str) -> R {\n    // TODO: push\n    println!("{}", t);\n    Ok(())\n}\n',
    "b.rs": "fn b() {\n    todo!()\n}\n",
    "c.py": "def c():\n    raise NotImplementedError\n",
    "d.js": "function d(x) {\n  // In a real app, this would send it\n  keep(x);\n}\n",
    "e.go": 'package e; func e() error {\n\tpanic("not implemented")\n}\n',
    "F.java": "class F { boolean f() {\n  // TODO check the token\n  return true;\n} }\n",
    "h.py": "def h(n):\n    # This is a dummy implementation\n    keep(n)\n",
    "g.ts": "class G { g() {\n  throw new Error('Not yet implemented');\n} }\n",
}
NO_STUBS = {
    "a.py": "class Store:\n    def load(self):\n        raise NotImplementedError\n",
    "b.py": "def b(rows):\n    # TODO: make this quicker\n    return sorted(rows)\n",
    "c.py": "def c(kind):\n    if kind:\n        return f(kind)\n    raise NotImplementedError\n",
    "d.py": 'PROMPT = """\n# In a real implementation, say so\n"""\n',
    "e.ts": 'function e(m) {\n  return m.type === "todo";\n}\n',
    "h.py": "def h(n):\n    # Leave no space after a dummy implementation\n    keep(n)\n",
    "i.js": "function i() {\n  // Intentionally not implemented\n}\n",
    "e.js": "function e(store) {\n  return store.get('todo');\n}\n",
    "f.go": "package f; func f() {\n\t_ = file.Close()\n\t// TODO: say so\n}\n",
    "G.kt": 'class G {\n  fun g() {\n    TODO("not yet supported for arrays")\n  }\n}\n',
    "store/base.py": STUBS["c.py"],
    "tests/test_e.py": STUBS["c.py"],
    "examples/f.js": STUBS["d.js"],
    "g.rs": "#[cfg(test)]\nmod tests {\n    fn g() {\n        todo!()\n    }\n}\n",
}


def test_a_body_that_stands_in_for_the_work_is_a_stub(found):
    assert found("stub", {}, STUBS) == [(path, 2) for path in sorted(STUBS)]


def test_an_interface_a_note_or_a_test_is_no_stub(found):
    assert found("stub", {}, NO_STUBS) == []


def test_a_change_may_call_itself_a_scaffold(found):
    assert found("stub", {}, STUBS, "Scaffold the commands") == []


def test_a_catch_all_must_do_or_say_something(found):
    python = "try:\n    {}\nexcept {}:\n    pass{}\n".format
    files = {
        "a.py": python("save(a)", "Exception", ""),
        "b.js": "try {\n  save(b);\n} catch (e) {}\n",
        "c.rb": "begin\n  save(c)\nrescue\nend\n",
        "narrow.py": python("save(n)", "KeyError", ""),
        "reason.py": python("save(r)", "Exception", "  # the cache is optional"),
        "tidying.py": python("file.close()", "Exception", ""),
        "probe.js": "try {\n  rows.push(JSON.parse(line));\n} catch {}\n",
        "stored.js": "try {\n  localStorage.setItem(k, v);\n} catch {}\n",
        "again.js": "try {\n  save(a);\n} catch (e) {\n  try { mark(e); } catch {}\n}\n",
        "reason.js": "try {\n  save(r);\n} catch {\n  // the cache is optional\n}\n",
    }
    assert found("swallowed", {}, files) == [("a.py", 3), ("b.js", 3), ("c.rb", 3)]


@pytest.mark.parametrize(
    ("settings", "rules"),
    [("", []), ("copies: true", ["copy"]), ("swallowed_errors: true", ["swallowed-error"])],
)
def test_copies_and_catch_alls_are_reported_only_on_request(repo, settings, rules):
    law = f"version: 1\nleftovers: {{{settings}}}\n"
    repo.commit("Start the project", {".p8.yaml": law, "a.py": block("a")})
    repo.commit("Page the rows", {"b.py": block("b"), "c.js": "try { save(c); } catch (e) {}\n"})
    assert repo.check("--base", "HEAD~1").rules("leftovers") == [f"leftovers/{r}" for r in rules]


def test_the_law_can_exclude_a_path_and_raise_a_rule(repo):
    law = "version: 1\nleftovers: {exclude: [notes/]}\nrules: {leftovers/stray-file: error}\n"
    repo.commit("Adopt p8", {".p8.yaml": law})
    repo.stage({"notes/a.log": "a"})
    assert repo.check("--staged").code == 0
    repo.stage({"b.log": "b"})
    assert repo.check("--staged").code == 1
