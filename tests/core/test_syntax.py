import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from p8git.core import syntax


def matches(code, language, text):
    return [n.text() for n in syntax.parse(text, language).find_all(syntax.query(code, language))]


def test_names_and_paths_are_known_without_loading_ast_grep():
    code = (
        "import sys; from p8git.core import syntax as s;"
        "print(s.language_of('a/b.tsx'), s.language_named('C#'), s.language_of('go'),"
        "'ast_grep_py' in sys.modules)"
    )
    out = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert out == "tsx csharp None False\n"


@pytest.mark.parametrize("language", syntax.LANGUAGES)
def test_every_listed_language_has_a_grammar(language):
    assert syntax.parse("x", language).text() == "x"


def test_an_unknown_language_is_refused_with_the_nearest_name():
    with pytest.raises(syntax.BadPattern, match="Did you mean 'python'"):
        syntax.parse("x", "pyhton")


def test_a_text_is_parsed_once_and_can_be_read_from_any_thread():
    root = syntax.parse("shared = 1", "python")
    with ThreadPoolExecutor(1) as pool:
        assert pool.submit(syntax.parse, "shared = 1", "python").result() is root
        assert pool.submit(root.text).result() == "shared = 1"


def test_offsets_count_characters_even_in_broken_text():
    text = "s = 'é😀\udc80'\ndef (((\nprint(s)\n"
    node = syntax.parse(text, "python").find(kind="identifier", regex="print")
    assert (text[slice(*syntax.span(node))], syntax.line_of(node)) == ("print", 3)


@pytest.mark.parametrize(
    ("language", "pattern", "around", "match"),
    [
        ("python", "print($$$A)", "log('print(x)')\n§", "print(1, 2)"),
        ("python", "from $M import *", "§", "from os import *"),
        ("python", "def $F($$$): pass", "§", "def f(a): pass"),
        ("python", "except: pass", "try:\n  f()\n§", "except:\n  pass"),
        ("python", "@pytest.mark.skip", "§\ndef test_a(): ...", "@pytest.mark.skip"),
        ("go", "fmt.Println($$$A)", "package a\nfunc f() {\n§\n}\n", 'fmt.Println("a", 1)'),
        ("go", "panic($A)", "package a\nfunc f() {\n§\n}\n", "panic(err)"),
        ("go", "func init() { $$$ }", "package a\n§\n", "func init() { f() }"),
        ("rust", "$A.unwrap()", "fn f() { let a = §; }", "g().unwrap()"),
        ("rust", "println!($$$A)", "fn f() { §; }", 'println!("a")'),
        ("rust", "unsafe { $$$ }", "fn f() { § }", "unsafe { g(); }"),
        ("rust", "#[allow($$$A)]", "§\nfn f() {}", "#[allow(dead_code)]"),
        ("ts", "$A as any", "let a = §", "b as any"),
        ("ts", "enum $E { $$$ }", "§", "enum A { B, C }"),
        ("ts", "import $A from $B", "§", "import a from 'b'"),
        ("js", "try { $$$A } catch ($E) {}", "§", "try { f() } catch (e) {}"),
        ("js", "switch ($A) { $$$ }", "§", "switch (a) { case 1: f() }"),
        ("tsx", "<img $$$A />", "let a = §", '<img src="a" />'),
        (
            "java",
            "System.out.println($$$A)",
            "class A { void f() { §; } }",
            "System.out.println(1)",
        ),
        ("java", "import $A;", "§", "import a.b;"),
        ("csharp", "Console.WriteLine($A)", "class A { void F() { §; } }", "Console.WriteLine(1)"),
        ("c", "gets($A)", "int main() { if (§) {} }", "gets(line)"),
        ("php", "var_dump($$$A)", "<?php §;", "var_dump($a)"),
        ("ruby", "puts $A", "§", "puts 1"),
        ("kotlin", "$A!!", "val a = §", "b!!"),
        ("swift", "print($$$A)", "§", "print(1)"),
        ("bash", "eval $A", "§", "eval x"),
    ],
)
def test_a_plain_pattern_works_as_written(language, pattern, around, match):
    assert matches(pattern, language, around.replace("§", match)) == [match]


def test_patterns_inside_a_rule_get_their_context_too():
    rule = {"any": [{"pattern": "fmt.Println($A)"}], "inside": {"kind": "block", "stopBy": "end"}}
    text = "package a\nfunc f() {\nfmt.Println(1)\nfmt.Println(b)\n}\n"
    narrowed = {"rule": rule, "constraints": {"A": {"kind": "identifier"}}}
    assert matches(rule, "go", text) == ["fmt.Println(1)", "fmt.Println(b)"]
    assert matches(narrowed, "go", text) == ["fmt.Println(b)"]


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("def (((", "does not parse"),
        ("print($A", "does not parse"),
        ("a(); b()", "does not parse"),
        ("", "does not parse"),
        ({"not": {"pattern": "def ((("}, "kind": "call"}, "does not parse"),
        ({"pattern": {"context": "def (((", "selector": "call"}}, "does not parse"),
        ({"kind": "nope"}, "Kind `nope` is invalid.$"),
        ({"kind": "call", "regex": "("}, "unclosed group$"),
        ({"patern": "x"}, "unknown field `patern`"),
    ],
)
def test_a_rule_that_could_match_nothing_is_refused_with_its_cause(code, cause):
    with pytest.raises(syntax.BadPattern, match=cause):
        syntax.query(code, "python")
