import pytest

from p8git.core import settings
from p8git.core.problems import InvalidFile
from p8git.core.settings.manifests import dependencies

SAME = {
    "a.yaml": "# note\ntool:\n  'a b': [1,\n    2]\n",
    "a.toml": '# note\n[tool]\n"a b" = [1, # ]\n  2]\n',
    "a.json": '// note\n{"tool": { /* } */\n"a b": [1,\n2,],},}\n',
}


@pytest.mark.parametrize("path", SAME)
def test_every_format_gives_values_and_their_lines(path):
    document = settings.read(path, SAME[path])
    assert document.data == {"tool": {"a b": [1, 2]}}
    places = [("tool",), ("tool", "a b"), ("tool", "a b", 1)]
    assert [document.line(place) for place in places] == [2, 3, 4]


def test_toml_has_arrays_of_tables_dotted_keys_and_inline_tables():
    text = "[[a.b]]\nx = '''\n[c]\n'''\n[[a.b]]\ny.z = { k = 1.5,  m = [] }\n[a.b.c]\nw = 1\n"
    document = settings.read("a.toml", text)
    assert document.lines["a", "b", 1, "y", "z", "m"] == 6
    assert document.lines["a", "b", 1, "c", "w"] == 8


def test_an_ini_value_may_go_on_over_lines():
    document = settings.read("setup.cfg", "[flake8]\n; note\nignore =\n  E1,\n  E2\nmax: 9\n")
    assert document.data == {"flake8": {"ignore": "\nE1,\nE2", "max": "9"}}
    assert document.line(("flake8", "ignore"), "E2") == 5


@pytest.mark.parametrize("path", [*SAME, "a.ini"])
@pytest.mark.parametrize("text", ["\n{ x", "[" * 5000])
def test_a_file_that_does_not_parse_is_named(path, text):
    with pytest.raises(InvalidFile, match=rf"^{path}:\d"):
        settings.read(path, text)


@pytest.mark.parametrize(
    ("path", "text", "name"),
    [
        ("pyproject.toml", '[project]\ndependencies = ["Left_Pad[x]>=1"]', "left-pad"),
        ("requirements-dev.txt", "-r base.txt\nLeft.Pad==1 # why", "left-pad"),
        ("setup.py", 'setup(name="x",\ninstall_requires=["left-pad>=1"])', "left-pad"),
        ("package.json", '{"name": "x",\n"devDependencies": {"p": "npm:@a/pad@1"}}', "@a/pad"),
        ("Cargo.toml", '[dependencies]\np = { package = "left_pad" }', "left-pad"),
        ("go.mod", "require (\n\tx.org/pad v1.0.0\n\tx.org/b v1.0.0 // indirect\n)", "x.org/pad"),
        ("Gemfile", '# gem "a"\ngem "pad", "~> 1"', "pad"),
        ("pom.xml", "<dependency>\n<artifactId>pad</artifactId></dependency>", "pad"),
        ("build.gradle", 'dependencies {\n  implementation("a.b:pad:1")\n}', "a.b:pad"),
    ],
)
def test_a_manifest_names_its_direct_dependencies(path, text, name):
    assert [(d.name, d.line) for d in dependencies(path, text)] == [(name, 2)]
