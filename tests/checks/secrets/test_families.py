import pytest
from detect_secrets.core.plugins.util import get_mapping_from_secret_type_to_class

from p8git.checks.secrets.families import FAMILIES
from p8git.checks.secrets.families.provenance import BY_GITLEAKS, BY_VENDOR
from p8git.checks.secrets.masking import mask
from p8git.checks.secrets.scan import scan
from p8git.judge.catalogue import VOCABULARY
from tests.checks.secrets.samples import made, token_of
from tests.scratch import fake_token


def test_there_are_at_least_150_families_each_with_a_rule_and_a_source():
    assert len({family.id for family in FAMILIES}) == len(FAMILIES) >= 150
    assert all(f.source and f"secrets/{f.id}" in VOCABULARY.rules for f in FAMILIES)


def test_a_rule_cites_its_source_only_if_that_was_read():
    assert {
        f.id for f in FAMILIES if f.source in VOCABULARY.rules[f"secrets/{f.id}"].why
    } == BY_VENDOR
    assert {f.id for f in FAMILIES} - BY_VENDOR >= BY_GITLEAKS


@pytest.mark.parametrize("template", ["glpat-⟦a40⟧.⟦l9⟧", "glrt-t1_⟦a40⟧.01.⟦l9⟧"])
def test_a_routable_gitlab_token_is_found_whole(template):
    token = made(template)
    assert [secret.value for secret in scan(token)] == [token]


@pytest.mark.parametrize("family", FAMILIES, ids=lambda family: family.id)
def test_a_token_is_found_under_a_neutral_name_and_masked(family):
    for anchor in family.anchors.split():
        for seed, line in enumerate(("value = '{}'", "see {} here", '{{"v":"a\\n{}"}}')):
            text = line.format(token_of(family, anchor, seed))
            found = scan(text)
            assert [secret.rule.id for secret in found] == [f"secrets/{family.id}"], text
            assert found[0].value not in mask(text)


@pytest.mark.parametrize("family", FAMILIES, ids=lambda family: family.id)
def test_a_prefix_with_a_placeholder_is_not(family):
    for anchor in family.anchors.split():
        for body in ("x" * 36, "0" * 32, "your_token_goes_here_please", "...", "${TOKEN}"):
            assert not scan(f"value = '{anchor}{body}'")


@pytest.mark.parametrize(("prefix", "rule"), [("ghp_", "github-token"), ("npm_", "npm-token")])
def test_a_random_token_needs_no_right_checksum_but_a_made_up_one_is_quiet(prefix, rule):
    for seed in range(50):
        found = scan(made(f"see {prefix}⟦a36⟧ here", seed))
        assert [secret.rule.id for secret in found] == [f"secrets/{rule}"]
    for body in ("a1B2" * 9, "1234567890" * 3 + "abcdef", "ThisIsWhereThePersonalAccessTokenGoe"):
        assert not scan(f"value = '{prefix}{body}'")


def test_a_token_longer_than_its_known_format_is_found_whole():
    token = made("glsa_⟦a70⟧")
    assert [(s.rule.id, s.value) for s in scan(token)] == [("secrets/grafana-token", token)]


def test_anchors_that_base64_data_has_by_chance_are_ignored():
    assert not scan(made("⟦a60⟧+AKIA⟦c16⟧/⟦a60⟧/AIza⟦a35⟧+⟦a9⟧"))


PEER_SAMPLES = {
    "Artifactory Credentials": "AKCp⟦a69⟧",
    "AWS Access Key": "AKIA⟦c16⟧",
    "Azure Storage Account access key": "AccountKey=⟦bytes:64⟧",
    "Basic Auth Credentials": "https://ops:⟦a16⟧@acme.io",
    "Cloudant Credentials": "cloudant_password = '⟦h64⟧'",
    "Discord Bot Token": "M⟦a23⟧.⟦a6⟧.⟦a27⟧",
    "GitHub Token": fake_token(),
    "GitLab Token": "glpat-⟦a20⟧",
    "IBM Cloud IAM Key": "ibm_cloud_iam_api_key = '⟦a44⟧'",
    "IBM COS HMAC Credentials": "cos_secret_access_key = '⟦h48⟧'",
    "JSON Web Token": '⟦jwt:{"sub":"ops"}⟧',
    "Mailchimp Access Key": "⟦h32⟧-us12",
    "NPM tokens": "//npm.acme.io/:_authToken=⟦uuid⟧",
    "OpenAI Token": "sk-⟦a20⟧T3BlbkFJ⟦a20⟧",
    "Private Key": "⟦pem:EC PRIVATE KEY⟧",
    "PyPI Token": "pypi-AgEIcHlwaS5vcmc⟦u80⟧",
    "SendGrid API Key": "SG.⟦u22⟧.⟦u43⟧",
    "Slack Token": "xoxb-⟦d12⟧-⟦d12⟧-⟦a24⟧",
    "SoftLayer Credentials": "softlayer_api_key = '⟦l64⟧'",
    "Square OAuth Secret": "sq0csp-⟦u43⟧",
    "Stripe Access Key": "sk_live_⟦a24⟧",
    "Telegram Bot Token": "⟦d10⟧:AA⟦a33⟧",
    "Twilio API Key": "SK⟦h32⟧",
}


def test_p8_finds_what_each_of_detect_secrets_provider_detectors_finds():
    plugins = get_mapping_from_secret_type_to_class()
    providers = [n for n in plugins if not any(w in n for w in ("Entropy", "Keyword", "Public IP"))]
    for name in providers:
        for seed in range(5):
            text = made(PEER_SAMPLES[name], seed)
            assert any(plugins[name]().analyze_string(text)), name
            assert scan(text), text


# Written from other scanners' rules and vendors' pages, not from the rows that they test.
OUTSIDE_SHAPES = """
    https://x.environment.api.powerplatform.com:443/workflows/⟦h32⟧/triggers/manual/paths/invoke?api-version=1&sp=%2Ftriggers%2Fmanual%2Frun&sv=1.0&sig=»⟦u43⟧
    https://prod-1.logic.azure.com/workflows/⟦h32⟧/triggers/When/paths/invoke?sv=1.0&amp;sig=»⟦u43⟧
    https://acme.webhook.office.com/webhookb2/⟦uuid⟧/IncomingWebhook/»⟦h32⟧/⟦uuid⟧/V2⟦u44⟧
    https://discord.com/api/v10/webhooks/⟦d18⟧/»⟦u68⟧
    pk_⟦d8⟧_⟦c32⟧ pk_⟦h34⟧ pk_⟦a6⟧_⟦h34⟧ eyJ0eXAiOiAiVENWMiJ9.⟦u36⟧.⟦u48⟧
    $aact_prod_000⟦base64:⟦h32⟧::⟦uuid⟧::$aach_⟦uuid⟧⟧ $aact_hmlg_⟦u160⟧ AQ.Ab8RN6⟦u44⟧
    1.A⟦u60⟧.Ag⟦u300⟧.⟦u40⟧ 5Aep861⟦a40⟧.⟦a45⟧ apk_user_⟦b150⟧ apk_⟦b90⟧ 4b1d⟦a38⟧
    ⟦b22⟧==:⟦a32⟧ packagist_ort_⟦h68⟧ packagist_acs_⟦h80⟧ eyJtaXJv⟦a20⟧_⟦u27⟧ cnvca⟦u51⟧
    ghs_⟦d7⟧_⟦jwt:{"iss":"github","jti":"⟦uuid⟧"}⟧ ory_at_⟦u43⟧.⟦u43⟧ ory_apikey_⟦a32⟧
    glwt-⟦u20⟧ glagent-⟦u50⟧.⟦l2⟧.⟦l9⟧ glcbt-⟦jwt:{"job":"⟦uuid⟧"}⟧ bkaj_⟦jwt:{"job":"⟦uuid⟧"}⟧
    pscale_tkn_⟦a10⟧.⟦a12⟧=⟦a20⟧ BBDC-⟦a9⟧+⟦a9⟧/⟦b24⟧ dt0s08.⟦c24⟧.⟦c64⟧ tr_preview_⟦a24⟧
    sk-helicone-eu-rl-⟦l7⟧-⟦l7⟧-⟦l7⟧-⟦l7⟧ pk-helicone-⟦l7⟧-⟦l7⟧-⟦l7⟧-⟦l7⟧ AGE-SECRET-KEY-PQ-1⟦c58⟧
    pat-ap1-⟦uuid⟧ 00⟦a13⟧!⟦a50⟧.⟦a45⟧ EAAA⟦u60⟧ ⟦a3⟧⟦d1⟧Q~⟦a34⟧ LTAI⟦a21⟧ STS.⟦a29⟧ BSA⟦u36⟧
    r8_⟦u37⟧ al-⟦u43⟧ SK⟦x32⟧ s.⟦a24⟧ PMAT-⟦c26⟧ SWMKEY-1-⟦b43⟧ A3T⟦c17⟧ sgp_⟦a64⟧ sk-api-⟦u119⟧
"""


@pytest.mark.parametrize("shape", OUTSIDE_SHAPES.split(), ids=lambda shape: shape[:24])
def test_a_format_as_others_know_it_is_found_by_family_and_wholly_masked(shape):
    families = {f"secrets/{family.id}" for family in FAMILIES}
    right = 0
    for seed in range(20):
        lead, _, token = made(shape, seed).rpartition("»")
        text = f"call('{lead}{token}')"
        named = [secret.rule.id in families for secret in scan(text, "a.py")] == [True]
        right += named and mask(text) == f"call('{lead}********')"
    assert right >= 19  # by chance, a short random body now and then reads as words
