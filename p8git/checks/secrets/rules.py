"""Rules of the secrets check. Each token family has one, made from `families`."""

from p8git.checks.secrets.families import FAMILIES
from p8git.checks.secrets.families.provenance import provenance
from p8git.core.findings import Rule

WAY_OUT = (
    "If it is no secret, end the line with a comment `pragma: allowlist secret`, "
    "or run `p8 baseline`."
)
REMOVE = f"Take it out, and read it from the environment or a secret store. {WAY_OUT}"
_LEAKS = "Everyone who can ever read the repository can use it, even after it is deleted."


def _secret(name: str, summary: str, how: str) -> Rule:
    return Rule(f"secrets/{name}", "error", summary, f"{_LEAKS} {how}", REMOVE)


PRIVATE_KEY = _secret(
    "private-key",
    "A private key",
    "p8 knows PEM, OpenSSH, PGP, PuTTY, JWK and XML keys, however they are quoted or wrapped.",
)
JWT = _secret(
    "jwt",
    "A signed JSON Web Token",
    "Tokens that are public by design, such as a sample or an anonymous role's, pass.",
)
DISCORD_TOKEN = _secret(
    "discord-token",
    "Discord bot token",
    "p8 knows it by its three dotted parts.",
)
URL_PASSWORD = _secret(
    "url-password",
    "A password in a URL or connection string",
    "References and placeholders in the password's place pass.",
)
PASSWORD = _secret(
    "password",
    "A password written out",
    "Its name, or the command or file that holds it, says that the value is a password.",
)
NAMED = _secret(
    "named-secret",
    "A key, token or secret that its name gives away",
    "The value has no known format, but it looks generated and its name says what it is.",
)
UNKNOWN_TOKEN = _secret(
    "unknown-token",
    "A token shaped like a vendor's",
    "A short prefix and a long random body are how vendors mark their credentials.",
)
TEAM_PATTERN = _secret(
    "team-pattern",
    "A match for one of the team's own patterns",
    "The patterns are under `secrets.patterns` in .p8.yaml.",
)
SUPPRESSED = Rule(
    "secrets/suppressed",
    "warning",
    "The change excuses a secret finding",
    "A pragma or a baseline entry silences the scanner, so a reviewer should see each new one.",
    "Have a reviewer confirm that it is no live secret. If it is one, remove and rotate it.",
)
TOO_LARGE = Rule(
    "secrets/too-large",
    "warning",
    "A file is too large to scan",
    "Files over 100 MB are not read, so a secret in one would go unseen.",
    "Keep the file out of git, or split it. Or first merge a change that lists it under "
    "`secrets.exclude`, with `p8 decision add ... --amends .p8.yaml`.",
)
GENERATED = tuple(_secret(family.id, family.name, provenance(family)) for family in FAMILIES)
