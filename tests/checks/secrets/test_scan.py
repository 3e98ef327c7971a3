import random
import time

import pytest

from benchmarks import secret_cases
from benchmarks.secrets_accuracy import corpus
from benchmarks.secrets_speed import hostile_texts
from p8git.checks.secrets import bulk, prefilter, sightings
from p8git.checks.secrets.filetypes import traits
from p8git.checks.secrets.masking import MASK, mask
from p8git.checks.secrets.scan import scan
from tests.checks.secrets.samples import made
from tests.scratch import fake_token

ALL_CASES = [case for name in secret_cases.names() for case in secret_cases.cases(name, 0)]


@pytest.mark.parametrize("name", ["corpus", *secret_cases.names()])
def test_accuracy_holds_on_each_labelled_set(name):
    right = missed = alarms = 0
    for case in corpus(7) if name == "corpus" else secret_cases.cases(name, 7):
        lines = {sighting.line for sighting in sightings.in_text(case.text, case.path, ())}
        right += sum(not lines.isdisjoint(secret) for secret in case.secrets)
        missed += sum(lines.isdisjoint(secret) for secret in case.secrets)
        alarms += len(lines.difference(*case.secrets))
    assert right / (right + alarms) >= 0.98
    assert right / (right + missed) >= (0.98 if name == "corpus" else 0.93)


@pytest.mark.parametrize(
    ("path", "template"),
    [
        ("a.py", "# password: ⟦a3⟧!⟦a9⟧7"),
        ("a.go", "// api_key=⟦h32⟧"),
        ("a.js", "/*\n token = ⟦a32⟧\n*/"),
        ("a.min.js", "x=1;" * 5000 + 'c={apiKey:"⟦a32⟧"};' + "y=2;" * 5000),
        ("a.ipynb", '"source": ["client(api_key=\\"⟦h32⟧\\")\\n"]'),
        ("a.yaml", "blob: ⟦base64:⟦base64:DB_PASSWORD=⟦a20⟧⟧⟧"),
        ("a.json", '{"k": "⟦escape:⟦escape:⟦pem:PRIVATE KEY⟧⟧⟧"}'),
        ("a.ppk", "Private-Lines: 1\n⟦b48⟧\nPrivate-MAC: ⟦h40⟧"),
        ("a.xml", "<RSAKeyValue><D>⟦b170⟧</D></RSAKeyValue>"),
        ("a.txt", "MC4CAQAwBQYDK2VwBCIEI⟦b43⟧"),
        ("a.pem", "-----BEGIN RSA PRIVATE KEY-----\nProc-Type: 4,ENCRYPTED\n\n⟦b64⟧\n⟦b64⟧"),
        ("a.java", '"-----BEGIN PRIVATE KEY-----\\n" +\n  "⟦b64⟧\\n" +\n  "⟦b64⟧\\n";'),
    ],
    ids=lambda value: value[:12],
)
def test_one_secret_is_found_in(path, template):
    assert len(scan(made(template), path)) == 1


@pytest.mark.parametrize(
    ("path", "template"),
    [
        ("a.py", 'api_key_env = "SOME_API_KEY"'),
        ("keys.json", '{"key": "ctrl+shift+f10"}'),
        ("a.md", "Pass `task=True` to run it in the background."),
        ("a.json", '{"key": "setup-go-Linux-⟦h64⟧"}'),
        ("a.go", 'reply(PubKey{ID: "1", Key: "⟦bytes:32⟧"})'),
        ("PKGBUILD", "_commit=⟦h40⟧"),
        ("a.py", 'HEADER = "-----BEGIN RSA PRIVATE KEY-----"'),
        ("a.md", "-----BEGIN RSA PRIVATE KEY-----\nMIIE⟦b60⟧\n...\n-----END RSA PRIVATE KEY-----"),
        ("a.js", "o.asteriskToken=r,o.flags|=z(o.x1)|z(o.asteriskToken)|1024|y(3)"),
        ("a.js", "const a = 'useandom-26T198340PX75pxJACKVERYMINDBUSHWOLF_GQZbfghjklqvwyzrict'"),
        ("a.py", 'def f():\n    """Returns:\n\n    oauth_token="⟦l16⟧"\n    """'),
        ("tests/test_login.py", 'password = "⟦word⟧2024"'),
        ("a.yaml", "password: ⟦base64:changeme⟧"),
    ],
    ids=lambda value: value[:12],
)
def test_nothing_is_found_in(path, template):
    assert not scan(made(template), path)


def test_a_private_key_keeps_its_identity_however_it_is_wrapped():
    forms = ("{}", "key: |\n⟦indent:{}⟧", '"⟦escape:{}⟧"')
    key = made("⟦pem:PRIVATE KEY⟧")
    assert len({scan(made(form.format(key)))[0].value for form in forms}) == 1


def test_masking_hides_every_value_and_keeps_line_numbers():
    for case in ALL_CASES:
        masked = mask(case.text, path=case.path)
        assert masked.count("\n") == case.text.count("\n")
        for secret in scan(case.text, case.path):
            assert case.text[secret.start : secret.end] not in masked


def test_masking_hides_every_one_of_many_repeats():
    assert mask(f"{fake_token()}\n" * 2000) == f"{MASK}\n" * 2000


def test_both_prefilters_give_the_same_places():
    texts = [case.text for case in ALL_CASES] + [text for _, text in hostile_texts(600)]
    for text in texts:
        slow, fast = (
            dict(prefilter.confirmed(text, search(text)))
            for search in (prefilter.with_find, bulk.with_hyperscan)
        )
        # Only Hyperscan reports a token's anchor inside a word too short to be one.
        assert slow.items() <= fast.items()
        assert all(cue.detector in ("tokens", "encoded") for cue in fast.keys() - slow.keys())


def test_a_damaged_cache_is_compiled_again(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    bulk._database(["abc"], [0], literal=True)
    (entry,) = tmp_path.rglob("*.hyperscan")
    entry.write_bytes(entry.read_bytes()[:-9] + b"\xff" * 9)
    assert bulk._match_ends(bulk._database(["abc"], [0], literal=True), b"-abc") == {0: [4]}


def test_a_secret_is_found_after_any_hostile_text():
    for name, text in random.Random(0).sample(list(hostile_texts(20_000)), 60):
        assert fake_token() not in mask(f"{text}\n;\n{fake_token()}\n"), name


@pytest.mark.parametrize("unit", ["key=", "password:", "token='", "a://b:", "sk-", "eyJ", "QUFB"])
def test_the_work_of_detectors_does_not_grow_with_repetition(unit, monkeypatch):
    from p8git.checks.secrets import scan as module

    calls = []
    real = module._detector
    monkeypatch.setattr(module, "_detector", lambda n: lambda *a: calls.append(n) or real(n)(*a))
    scan((unit + "a1b") * 20_000)
    assert len(calls) < 500


def test_a_large_file_is_scanned_in_pieces_without_loss(monkeypatch):
    monkeypatch.setattr(sightings, "_PIECE", 1000)
    monkeypatch.setattr(sightings, "_OVERLAP", 300)
    for end in ("\r\n", " "):
        data = "".join(f"é{'.' * n} {fake_token(n)}{end}" for n in range(200)).encode()
        found = [(s.line, s.value) for s in sightings.in_file(data, "a.txt", ())]
        assert found == [(n + 1 if end != " " else 1, fake_token(n)) for n in range(200)]


@pytest.mark.parametrize(
    ("template", "anchor"),
    [("ghp_⟦a36⟧", "ghp_"), ("password = '⟦a20⟧'", "pass"), ("https://a:⟦a20⟧@acme.io", "://")],
)
def test_padding_with_its_own_anchor_does_not_hide_a_secret(template, anchor):
    padding = anchor * 1000
    assert len(scan(f"{padding}\n{made(template)}\n{padding}")) == 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "latin-1"])
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_a_table_reads_the_same_however_it_was_saved(encoding, end):
    value = made("⟦a24⟧")
    data = f"password;né;token{end};é;{value}{end}".encode(encoding)
    assert [(s.line, s.value) for s in sightings.in_file(data, "a.csv", ())] == [(2, value)]


def test_a_value_in_an_escaped_query_ends_with_its_field():
    value = made("⟦a32⟧")
    assert [secret.value for secret in scan(f"u=a%3Fapi_key%3D{value}%26page%3D2")] == [value]


@pytest.mark.parametrize("case", [*secret_cases.cases("6-real-projects", 0)], ids=lambda c: c.path)
def test_each_form_from_real_projects_is_judged_line_by_line(case):
    lines = [sighting.line for sighting in sightings.in_text(case.text, case.path, ())]
    assert lines == [secret[0] for secret in case.secrets]


def test_a_value_is_hidden_wherever_it_is_repeated():
    password = made("⟦a4⟧!⟦a9⟧3")
    for gap in (0, 85, 95):  # so that an excerpt's edge falls within it
        text = f"password = '{password}'\nf('{password}',{' ' * gap}'{fake_token()}', '{password}')"
        shown = [s.excerpt for s in sightings.in_text(text, "a.py", ())] + [mask(text)]
        assert len(shown) == 3
        assert not any(password[:4] in line or password[-4:] in line for line in shown)


@pytest.mark.parametrize("first", ["utf-8", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("second", ["utf-8", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("lines", [1, 2000])
def test_a_token_appended_in_another_encoding_is_found_once(first, second, lines):
    data = ("MODE=fast\r\n" * lines).encode(first) + f"UP={fake_token()}\r\n".encode(second)
    assert not sightings.is_binary(data)
    found = sightings.in_file(data, "a.env", ())
    assert [(s.value, s.line) for s in found] == [(fake_token(), lines + 1)]


def test_a_digest_that_two_ids_share_is_no_token():
    digest = made("⟦h64⟧")
    assert scan(f"f('smtp_{digest}')")
    assert not scan(f"f('smtp_{digest}', 'account_{digest}')")


@pytest.mark.parametrize(("days_ago", "found"), [(-1, 1), (29, 1), (31, 0)])
def test_a_token_in_a_test_counts_until_it_is_too_old_to_renew(days_ago, found):
    token = made(f'⟦jwt:{{"exp":{int(time.time()) - days_ago * 86_400}}}⟧')
    assert len(scan(token, "tests/login.txt")) == found


@pytest.mark.parametrize("path", ["tests/test_a.py", "docs/a.md", "fixtures/a.json", "rfc1.txt"])
def test_a_vendors_token_counts_where_other_values_would_pass(path):
    for form in ('<script src="a.js" data-key="{}">', "a.png?e=1500000000&token={}", "hmac: {}"):
        assert [s.value for s in scan(form.format(fake_token()), path)] == [fake_token()]


def test_one_text_is_not_judged_once_for_a_page_and_for_settings():
    assert len({traits(path) for path in ("a.yaml", "docs/a.yaml", "a.txt", "rfc1.txt")}) == 4
