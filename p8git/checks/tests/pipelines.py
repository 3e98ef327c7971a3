"""The steps of CI files and project scripts that run tests."""

from collections.abc import Iterator, Sequence

from p8git.checks.tests import rules
from p8git.core.findings import Finding
from p8git.core.git.change import Change
from p8git.core.settings.steps import Texts, Tools, weakened_steps

_ARGUMENTS = r"(?: [^\s|&;]+)*?"
_RUNNERS = {
    "python": r"py\.?test|-m (?:unittest|nose2?)|tox|nox|manage\.py test|hatch test",
    "node": rf"(?:npm|pnpm|yarn|bun|deno|turbo|nx){_ARGUMENTS} "
    r"(?:[\w-]+:)?(?:test|unit|e2e|coverage)[\w:-]*|npm t|node --test"
    r"|(?:npm|pnpm|yarn) run ci|(?:react-scripts|craco|ember|vue-cli-service) test[\w:]*"
    r"|jest|vitest|mocha|ava|tap|borp|karma start|(?:playwright|ng) test|cypress run",
    "go": r"go test|gotestsum|ginkgo",
    "cargo": r"(?:cargo|cross)(?: \+\S+)?(?: hack| miri)? (?:test|nextest run|tarpaulin|llvm-cov)",
    "java": rf"mvnw?{_ARGUMENTS} (?:test|verify|install|package)"
    rf"|gradlew?{_ARGUMENTS} (?:[\w:-]*[tT]est|check|build)",
    "other": rf"(?:make|just|task|rake|mix|dotnet|bazel|swift){_ARGUMENTS} "
    r"[\w-]*(?:test|(?<![\w-])check(?![\w-])|cover)[\w:-]*|ctest|rspec|phpunit"
    r"|(?:\./|(?:ba)?sh |(?:scripts?|ci|bin)/)[\w./-]*(?<!la)tests?(?:[_.-][\w.-]+)?",
}
_MUTING_OPTIONS = (
    r"-DskipTests(?!=false)|-Dmaven\.test\.(?:skip|failure\.ignore)(?!=false)|-DtestFailureIgnore"
    r"|(?:-x|--exclude-task) :?test\b|--collect-only|--co(?![\w-])|--no-run\b"
    r"""|(?<!\S)-run[= ]["']?(?:NONE|XXX|\^\${1,2})["']?(?!\S)"""
)
_STEP_NAME = r"(?i)(?:run )?(?:the |all )?(?:unit |integration |e2e )?tests?"
TEST_TOOLS = Tools(_RUNNERS, _MUTING_OPTIONS, _STEP_NAME)


def weakened_pipelines(edits: Sequence[Texts], change: Change) -> Iterator[Finding]:
    for path, command, _, line, excerpt in weakened_steps(edits, change, TEST_TOOLS):
        if line:
            message = f"failing tests no longer fail `{command}`"
            yield rules.CI_IGNORED.finding(message, path=path, line=line, excerpt=excerpt)
        else:
            yield rules.CI_REMOVED.finding(f"`{command}` no longer runs", path=path)
