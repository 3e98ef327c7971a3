"""A quick look at names and words, which spares a clean commit the rest of the check."""

from p8git.checks.leftovers import shapes
from p8git.core.git.change import FileChange
from p8git.core.git.snapshot import SUBMODULE, SYMLINK
from p8git.core.text import decode

LARGE_BYTES = 1 << 20
EXECUTABLES = (b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe", b"MZ\x90\0")

_NEVER_SOURCE = {
    "a backup": "bak backup bkp orig rej old save swp swo tmp temp new broken",
    "a log, or a run's output": "log pid prof cpuprofile heapsnapshot stackdump dmp lcov profraw",
    "build output": "pyc pyo o class tsbuildinfo gcda gcno",
    "a database": "db sqlite sqlite3 db-wal db-shm db-journal sqlite-wal sqlite-shm",
}
ENDINGS = {end: what for what, ends in _NEVER_SOURCE.items() for end in ends.split()}
JUNK_NAMES = {".ds_store", "thumbs.db", "desktop.ini", "nohup.out", "a.out", "nul", ".coverage"}
JUNK_NAMES |= {".eslintcache", "coverage.out", "coverage.xml", "lcov.info", ".rspec_status"}
JUNK_NAMES |= {".aider.chat.history.md", ".aider.input.history", ".phpunit.result.cache"}
# What a tool fills, wherever it is; and what is that only at the top or beside a manifest.
TOOL_FOLDERS = """
    node_modules __pycache__ .venv venv .pytest_cache .mypy_cache .ruff_cache .tox .hypothesis
    .ipynb_checkpoints .git-rewrite .gradle .next .nuxt .svelte-kit .turbo .parcel-cache .terraform
    .nyc_output htmlcov test-results playwright-report .playwright-mcp .history .specstory .vs .idea
    CMakeFiles DerivedData xcuserdata .dart_tool .wrangler .serena .planning .auto-claude
""".split()  # noqa: SIM905
OUTPUT_FOLDERS = (
    *("dist", "target", "obj", "coverage", "tmp", ".tmp", "temp", "scratch", "logs"),
    *("backup", "backups", ".cache"),
)
BUILD_FOLDERS = (
    *("obj/Debug", "obj/Release", "bin/Debug", "bin/Release", "target/debug", "target/release"),
    *("target/classes", "build/classes", "build/intermediates", "build/lib", "build/tmp"),
)
VARIANTS = (
    *("old", "new", "backup", "bak", "orig", "original", "copy", "fixed", "final", "temp"),
    *("tmp", "broken", "working", "improved", "enhanced", "refactored", "updated", "clean"),
)

SCRATCH_STARTS = ("debug-", "debug_", "tmp-", "tmp_", "temp-", "scratch")


def worth_a_look(file: FileChange) -> bool:
    if file.new is None:
        return False
    data = file.new.read(LARGE_BYTES)
    is_link = file.new.mode in (SYMLINK, SUBMODULE)
    if not file.old and (is_link or (data or b"")[:4] in EXECUTABLES or _is_odd(file.path)):
        return True
    if data is None or b"\0" in data[:100]:  # too long for a glance, or perhaps UTF-16
        return True
    if not (suspects := shapes.lines_with_a_sign(data)):
        return False
    old = set(((file.old and file.old.read(LARGE_BYTES)) or b"").split(b"\n"))
    # Decoded, a line loses a byte order mark and a carriage return, as the check will see it.
    lines = (line for suspect in suspects - old for line in decode(suspect).split("\n"))
    return any(shapes.match(shape, line) for line in lines for shape in shapes.ALL)


def _is_odd(path: str) -> bool:
    """Whether any signal of `strays.py` could fit this name."""
    *folders, name = path.split("/")
    words = "".join(c if c.isalnum() else " " for c in name.lower()).split()
    return (
        not folders
        or name.lower() in JUNK_NAMES
        or name.startswith(SCRATCH_STARTS)
        or name.endswith(("~", "#", ".md", ".txt", ".env"))
        or "lock" in name
        or any(f"{pair}/" in path for pair in BUILD_FOLDERS)
        or sum(map(str.isdigit, path)) >= 10
        or any(f in TOOL_FOLDERS or f in OUTPUT_FOLDERS or f.endswith(".egg-info") for f in folders)
        or any(w in ENDINGS or w in VARIANTS or w == "local" or w[-1].isdigit() for w in words)
    )
