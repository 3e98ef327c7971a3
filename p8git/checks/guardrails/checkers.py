"""Linters, type checkers and test runners. Thresholds are left to the `tests` check."""

from p8git.checks.guardrails import eslint
from p8git.checks.guardrails.rules import CHECKER
from p8git.checks.guardrails.selections import lost_codes, lost_flake8_codes
from p8git.checks.guardrails.table import Tool, files, gains, loses, off, on, ranked

# A rule that is not named has its preset's level, which may be any but is seldom the strictest.
_LEVELS = """forbid deny|error|2|true warn|warning|1|on information|info|hint unset
    off|allow|none|0|false"""
_MYPY_STRICT = """disallow_any_generics disallow_subclassing_any disallow_untyped_* extra_checks
    disallow_incomplete_defs check_untyped_defs warn_redundant_casts warn_unused_ignores
    warn_return_any strict_equality no_implicit_reexport"""
_TS_STRICT = "strict?* noImplicitAny noImplicitThis useUnknownInCatchVariables alwaysStrict"
_NEVER_RUN = r"no ?cover|TYPE_CHECKING|NotImplemented|__main__|overload|abstract|\.\\?\.|\.\{3"
# golangci-lint has deprecated these, and asks for their removal.
_RETIRED = "deadcode|varcheck|structcheck|golint|scopelint|exportloopref|execinquery|gomnd|tenv"
_RETIRED += "|gas|megacheck|interfacer|maligned"
_ESLINT = """eslint.config.js eslint.config.mjs eslint.config.cjs eslint.config.ts eslint.config.mts
    eslint.config.cts .eslintrc.js .eslintrc.cjs .eslintrc.yaml .eslintrc.yml .eslintrc.json
    .eslintrc package.json:eslintConfig"""
_ESLINT_WAYS = (
    ranked("rules.*", _LEVELS),
    loses("extends", is_preset=True),
    gains("ignorePatterns", "globs"),
    off("linterOptions.noInlineConfig noInlineConfig"),
)

CHECKERS = (
    Tool(
        "ruff",
        CHECKER,
        files(".ruff.toml ruff.toml pyproject.toml:tool.ruff"),
        [
            gains("exclude extend-exclude lint.exclude", "globs"),
            loses("include", "globs"),
        ],
        job="lint Python",
        renames={r"^lint\.(?!exclude)": ""},
        extends="extend",
        is_nested=True,
        compare=lost_codes,
    ),
    Tool(
        "flake8",
        CHECKER,
        files(".flake8:flake8 setup.cfg:flake8 tox.ini:flake8"),
        [gains("exclude extend-exclude", "globs")],
        job="lint Python",
        renames={"_": "-"},
        compare=lost_flake8_codes,
    ),
    Tool(
        "pylint",
        CHECKER,
        files("pylintrc .pylintrc pyproject.toml:tool.pylint"),
        [
            gains("disable"),
            loses("enable load-plugins"),
            gains("ignore", "globs"),
            gains("ignore-paths ignore-patterns", "regexes"),
            on("exit-zero"),
        ],
        job="lint Python",
        renames={r"^[^.]+\.": "", "_": "-"},
    ),
    Tool(
        "mypy",
        CHECKER,
        files("mypy.ini:mypy .mypy.ini:mypy pyproject.toml:tool.mypy setup.cfg:mypy"),
        [
            off("strict"),
            off(_MYPY_STRICT, follows="strict"),
            off("strict_optional warn_no_return", True),
            off("disallow_* warn_unreachable"),
            on("ignore_errors ignore_missing_imports implicit_optional allow_*"),
            ranked("follow_imports", "error normal silent skip", "normal"),
            loses("enable_error_code"),
            gains("disable_error_code"),
            loses("files", "globs"),
            gains("exclude", "regexes"),
        ],
        job="type Python",
        scopes="overrides",
        scope_key="module",
    ),
    Tool(
        "pyright",
        CHECKER,
        files("pyrightconfig.json pyproject.toml:tool.pyright pyproject.toml:tool.basedpyright"),
        [
            ranked(
                "typeCheckingMode",
                "all recommended strict standard basic off",
                "standard",
                is_preset=True,
            ),
            ranked("report*", _LEVELS),
            gains("exclude ignore", "globs"),
            loses("include", "globs"),
            loses("strict"),
        ],
        job="type Python",
        scopes="executionEnvironments",
        scope_key="root",
        extends="extends",
    ),
    Tool(
        "ty",
        CHECKER,
        files("ty.toml pyproject.toml:tool.ty"),
        [ranked("rules.*", "error warn unset ignore"), gains("src.exclude", "globs")],
        job="type Python",
        scopes="overrides",
        scope_key="include",
    ),
    Tool(
        "pytest",
        CHECKER,
        files(
            "pytest.toml:pytest .pytest.toml:pytest pytest.ini:pytest .pytest.ini:pytest "
            "pyproject.toml:tool.pytest tox.ini:pytest setup.cfg:tool:pytest"
        ),
        [
            loses("testpaths", "globs"),
            loses("python_files", "globs", default=["test_*.py", "*_test.py"]),
            gains("norecursedirs", "globs"),
            off("strict", is_preset=True),
            off("strict_*", follows="strict"),
            loses("filterwarnings", pick=r"(?m)^error\b.*"),
            gains("filterwarnings", pick=r"(?m)^ignore(?::::*|::\w*Warning)?$"),
        ],
        renames={r"^ini_options\.": "", "^xfail_strict$": "strict_xfail"},
    ),
    Tool(
        "coverage.py",
        CHECKER,
        files(
            ".coveragerc .coveragerc.toml setup.cfg:coverage "
            "tox.ini:coverage pyproject.toml:tool.coverage"
        ),
        [
            off("run.branch"),
            loses("run.source run.source_pkgs run.source_dirs", "globs"),
            gains("run.omit report.omit", "globs"),
            gains(
                "report.exclude_lines report.exclude_also", pick=rf"(?m)^(?!.*(?:{_NEVER_RUN})).+"
            ),
            on("report.ignore_errors"),
        ],
        renames={r"^tool\.coverage\.": ""},
    ),
    Tool(
        "TypeScript",
        CHECKER,
        files("tsconfig*.json jsconfig.json"),
        [
            off("strict", True),
            off(_TS_STRICT, True, follows="strict"),
            off("noImplicit* noUnused* noUnchecked* noFallthrough* exactOptional* checkJs"),
            on("noCheck skipLibCheck"),
            gains("exclude", "globs"),
            loses("include files", "globs"),
            loses("extends", is_preset=True),
        ],
        renames={r"^compilerOptions\.": ""},
        extends="extends",
    ),
    Tool(
        "ESLint",
        CHECKER,
        files(_ESLINT),
        _ESLINT_WAYS,
        job="lint JavaScript",
        scopes="overrides",
        scope_key="files",
        parse=eslint.parse,
    ),
    Tool(
        "ESLint",
        CHECKER,
        files(".eslintignore"),
        [gains("ignorePatterns", "globs")],
        parse=eslint.parse,
    ),
    Tool(
        "ESLint",
        CHECKER,
        files("eslint-suppressions.json"),
        [],
        compare=eslint.more_suppressed,
    ),
    Tool(
        "Oxlint",
        CHECKER,
        files(".oxlintrc.json"),
        [*_ESLINT_WAYS, ranked("categories.*", _LEVELS, is_preset=True)],
        job="lint JavaScript",
        scopes="overrides",
        scope_key="files",
    ),
    Tool(
        "Biome",
        CHECKER,
        files("biome.json biome.jsonc"),
        [
            off("linter.enabled", True),
            off("linter.rules.recommended linter.rules.*.recommended", True),
            ranked("linter.rules.preset", "all recommended none", "recommended", is_preset=True),
            ranked("linter.rules.*", _LEVELS),
            gains("files.includes linter.includes", "globs", pick=r"(?m)^!+(.*)"),
            gains("files.ignore linter.ignore", "globs"),
        ],
        job="lint JavaScript",
        renames={r"\.level$": "", r".*\.(?:options|fix)\b.*": ""},
        scopes="overrides",
        scope_key="includes include",
        edition="$schema",
    ),
    Tool(
        "golangci-lint",
        CHECKER,
        files(".golangci.yml .golangci.yaml .golangci.toml .golangci.json"),
        [
            ranked("linters.default", "all standard none", "standard", is_preset=True),
            off("linters.enable-all", is_preset=True),
            on("linters.disable-all issues.new"),
            loses("linters.enable", pick=rf"(?m)^(?!(?:{_RETIRED})$).+"),
            gains("linters.disable"),
            gains("linters.exclusions.rules issues.exclude-rules issues.exclude"),
            gains("linters.exclusions.presets"),
            gains("linters.exclusions.paths issues.exclude-dirs issues.exclude-files", "regexes"),
            gains("issues.new-from-rev issues.new-from-merge-base"),
            off("run.tests run.issues-exit-code", True),
        ],
        edition="version",
    ),
    Tool(
        "Cargo",
        CHECKER,
        files("Cargo.toml"),
        [off("lints.workspace", is_preset=True), ranked("lints.*.*", _LEVELS)],
        renames={r"^workspace\.(?=lints)|\.level$": "", r".*\.(?:priority|check-cfg)$": ""},
    ),
    Tool(
        "Cargo",
        CHECKER,
        files(".cargo/config.toml"),
        [
            gains("*.rustflags", pick=r"--cap-lints[=\s]+(?:allow|warn)|(?<!\S)-A\s*\S+"),
            loses("*.rustflags", pick=r"(?<!\S)-[DF]\s*\S+"),
        ],
    ),
    Tool(
        "RuboCop",
        CHECKER,
        files(".rubocop.yml"),
        [
            ranked("*.Enabled", "true unset|pending false"),
            on("AllCops.DisabledByDefault"),
            gains("AllCops.Exclude", "globs"),
        ],
    ),
    Tool("pre-commit", CHECKER, files(".pre-commit-config.yaml"), [gains("exclude", "regexes")]),
)
