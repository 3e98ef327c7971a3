"""The steps of CI files and project scripts that run tests."""

import re
from collections.abc import Iterator, Sequence

from p8git.checks.tests import rules
from p8git.core.findings import Finding
from p8git.core.git.change import Change
from p8git.core.settings.steps import Step, Steps, Texts, Tools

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
    r"|(?:\./|(?:ba)?sh |(?:scripts?|ci|bin)/)[\w./-]*(?<!la)tests?"
    r"(?:[_.-](?!report|result|summary)[\w.-]+)?",
}
_MUTING_OPTIONS = (
    r"-DskipTests(?!=false)|-Dmaven\.test\.(?:skip|failure\.ignore)(?!=false)|-DtestFailureIgnore"
    r"|(?:-x|--exclude-task) :?test\b|--collect-only|--co(?![\w-])|--no-run\b"
    r"|--(?:listTests|list-tests|fail-never|suppress-tests-failed-exit-code)\b|(?<!\S)-fn\b"
    r"|(?<=make) (?:-i|-n|--ignore-errors|--dry-run)\b"
    r"""|(?<!\S)-run[= ]["']?(?:NONE|XXX|\^\${1,2})["']?(?!\S)"""
)
_STEP_NAME = r"(?i)(?:run )?(?:the |all )?(?:unit |integration |e2e )?tests?"
_TOOLS = Tools(_RUNNERS, _MUTING_OPTIONS, _STEP_NAME)

_VALUE = r"""[= ]?(?:"[^"]*"|'[^']*'|[^\s-]\S*)"""
# Options with which a runner tests less, or lets more pass. Those that count wherever they are
# written, as `--deselect` does, are in `runner_settings.py`.
_NARROWING = {
    "python": rf"-m(?! ?(?:py\.?test|unittest|coverage|tox|nox|nose|django)){_VALUE}"
    rf"""|-k(?![= ]?["'][^"']*\bnot ){_VALUE}|--(?:exclude-)?tag{_VALUE}"""
    r"|--(?:lf|last-failed|no-cov|suppress-no-test-exit-code|snapshot-update)",
    "node": r"--(?:pass-?[wW]ith-?[nN]o-?[tT]ests(?:=true)?|onlyChanged|only-changed|changed"
    r"|dangerouslyIgnoreUnhandledErrors|pass-on-failing-test-suite|update-?[sS]napshots?)|-u"
    rf"|(?:-t|-g|--testNamePattern|--test-(?:name|skip)-pattern|--f?grep(?:-invert)?){_VALUE}"
    rf"|--(?:exclude|ignore)(?=[= ]){_VALUE}",
    "go": rf"--?short|(?:-run|--focus|--label-filter)(?=[= ]){_VALUE}",
    "cargo": rf"(?:--exclude|-E)(?=[= ]){_VALUE}|--no-tests[= ](?:pass|warn)",
    "java": rf"(?:-D(?:excludedGroups|groups|test(?!=[\"']?!))|--tests)(?=[= ]){_VALUE}"
    r"|-DskipITs|-D[\w.]*failIfNo\w*Tests=false",
    "other": r"(?:--(?:tag|(?:exclude-)?group|filter|exclude|only|skip|test_tag_filters)|-L?E|-R)"
    rf"(?=[= ]){_VALUE}",
}


def weakened_pipelines(edits: Sequence[Texts], change: Change) -> Iterator[Finding]:
    steps = Steps(edits, _TOOLS)
    for step in steps.muted():
        message = f"failing tests no longer fail `{step.command}`"
        yield rules.CI_IGNORED.finding(
            message, path=step.path, line=step.muted_at, excerpt=step.excerpt
        )
    for step in steps.removed(change):
        yield rules.CI_REMOVED.finding(f"`{step.command}` no longer runs", path=step.path)
    for old, new in steps.rewritten():
        others = [step for step in steps.after if step is not new and not step.muted_at]
        for option in _narrowings(old, new):
            if not any(_makes_up_for(option, old, step) for step in others):
                message = f"tests are now left out, or may fail, by `{option}`"
                yield rules.DESELECTED.finding(
                    message, path=new.path, line=new.line, excerpt=new.excerpt
                )


def _narrowings(old: Step, new: Step) -> Iterator[str]:
    before, after = (_options(step) for step in (old, new))
    # Another value may select more or less, but a longer "not" can only select less.
    flags = {re.split(r"[= ]", option)[0] for option in before}
    for option in after:
        grew = option.count("not ") > max((known.count("not ") for known in before), default=0)
        if option not in before and (grew or re.split(r"[= ]", option)[0] not in flags):
            yield option
    was, now = (_places(step) for step in (old, new))
    for place in now - was if len(now) == 1 >= len(was) else ():
        is_part = any(place.startswith(f"{whole}/") or not whole for whole in was)
        if is_part or (not was and re.search(r"::|\.py$|\.(?:test|spec)\.\w+$", place)):
            yield place


def _options(step: Step) -> list[str]:
    # `make test ARGS=...` and `npm test -- ...` hand their options on to some runner.
    families = (step.family, "python") if step.family == "other" else (step.family,)
    pattern = "|".join(_NARROWING[family] for family in families)
    # What stands before the runner is for its wrapper, as in `nyc --exclude examples mocha`.
    runner = re.search(_RUNNERS[step.family], step.command)
    return re.findall(
        rf"(?<!\S)(?:{pattern})(?!\S)", step.command[runner.start() if runner else 0 :]
    )


def _places(step: Step) -> set[str]:
    """The files and folders of tests that a command names. The whole project is the empty one."""
    named = re.findall(r"(?<=\s)(?:\./\S*|(?:tests?|spec)(?:/\S*)?)(?!\S)", step.command)
    runner = {"test"} if step.family != "python" else set()  # as in `go test`
    return {re.sub(r"^\./|/?\.\.\.$|/$", "", place) for place in named} - runner


def _makes_up_for(option: str, old: Step, other: Step) -> bool:
    """Whether another step runs what this option leaves out, as when a suite is split."""
    if other.family != old.family or option in other.command:
        return False
    subject = re.findall(r"\w+", option)[-1]
    if not option.startswith("-"):
        return bool(_places(other))
    return other.command == old.command or bool(re.search(rf"\b{subject}\b", other.command))
