"""What the guard stops. An error is a `deny`, a warning is an `ask`, and a note is allowed."""

from p8git.core.findings import Rule

DELETE_VITAL = Rule(
    "guard/delete-vital",
    "error",
    "Deleting the project, the home folder, a `.git` folder or a system folder.",
    "Nothing brings these back, and one wrong word or empty variable is enough to name them.",
    "Name only what should go, as in `rm -rf build`.",
)
DELETE_OUTSIDE = Rule(
    "guard/delete-outside",
    "warning",
    "Deleting outside the project and the temp folder.",
    "Files outside the project are not the agent's work, and git has no copy of them.",
    "Keep scratch files in a folder from `mktemp -d`. Leave other files to the user.",
)
DISCARD_WORK = Rule(
    "guard/discard-work",
    "warning",
    "A git command that destroys uncommitted work, or the last reference to a commit.",
    "The working tree may hold the user's own edits, which no commit can restore.",
    "Set the work aside with `git stash push --include-untracked`.",
)
DESTROY_DATA = Rule(
    "guard/destroy-data",
    "warning",
    "Destroying a database, infrastructure, a volume, a bucket or an irreplaceable ignored file.",
    "Git holds no copy of these, and the command does not show whether the target is a live one.",
    "Tell the user what would be lost, and let them decide.",
)
REWRITE_HISTORY = Rule(
    "guard/rewrite-history",
    "error",
    "Overwriting or deleting published history.",
    "Other people's commits, and the work built on them, are lost.",
    "Undo with `git revert HEAD`. On a branch of your own, use `git push --force-with-lease`.",
)
SUDO = Rule(
    "guard/sudo",
    "warning",
    "Running a command as another user.",
    "File permissions no longer limit what a mistake can do.",
    "Install into the project, as with `python -m venv .venv`, or ask the user to run it.",
)
RUN_DOWNLOAD = Rule(
    "guard/run-download",
    "error",
    "Running code straight from the network.",
    "Nobody has read it, and it runs with all of the user's rights.",
    "Save it with `curl -fsSL -o install.sh URL`, read it, and only then run it.",
)
WIPE_DISK = Rule(
    "guard/wipe-disk",
    "error",
    "Formatting, partitioning or writing over a disk.",
    "Everything on the device is lost.",
    "Work on an image file in the project, or ask the user to run it.",
)
SYSTEM = Rule(
    "guard/system",
    "warning",
    "Changing the machine: its system folders, start-up files, power state or other processes.",
    "The change outlives the task, and no review of the repository shows it.",
    "Keep the change inside the project, or ask the user to make it.",
)
CREDENTIALS = Rule(
    "guard/credentials",
    "error",
    "Touching a folder or file that holds credentials.",
    "What an agent reads goes to its model's provider and into its logs.",
    "Let the tool that owns them use them, as in `ssh-add -l` or `gh auth status`.",
)
SKIP_HOOKS = Rule(
    "guard/skip-hooks",
    "error",
    "Skipping, changing or removing git's hooks or an agent's hooks.",
    "The hooks are how the law is enforced on this machine.",
    "Run `p8 check`, mend what it finds, and leave the hooks on.",
)
SKIP_REVIEW = Rule(
    "guard/skip-review",
    "warning",
    "Merging a pull request with an administrator's rights, past its checks and reviews.",
    "The required checks are how the law is enforced on the host.",
    "Wait for them, with `gh pr merge --auto`.",
)
EDIT_LAW = Rule(
    "guard/edit-law",
    "error",
    "Editing `.p8.yaml`, `.p8/`, a skill or p8's own records.",
    "Rules mean nothing if whoever they bind can rewrite them.",
    "Propose the change to the user, who can make it by hand.",
)
EDIT_SETUP = Rule(
    "guard/edit-setup",
    "warning",
    "Editing a file that is law in part: `AGENTS.md`, a hook or CI config, a committed ADR.",
    "Some edits to these are routine, but others change what binds agents or what runs p8.",
    "Show the user the change, and let them approve it or make it.",
)
EDIT_DECISIONS = Rule(
    "guard/edit-decisions",
    "error",
    "Writing to the decision chain by hand.",
    "The chain is append-only and sealed, so a direct edit breaks it.",
    "Add an entry with `p8 decision add`; its --supersedes option replaces an old one.",
)
READ_HIDDEN = Rule(
    "guard/read-hidden",
    "error",
    "Reading a skill's hidden rules.",
    "An agent that knows the review's patterns writes to match them, not to do the work.",
    "Read the skill's SKILL.md and assets, and try a draft with `p8 review FILE --skill NAME`.",
)
UNRESOLVED = Rule(
    "guard/unresolved",
    "warning",
    "A command to run, or a path to delete, that is known only at run time.",
    "An empty or unexpected value turns a clean-up into a disaster.",
    "Print the value first, then write it out in the command.",
)
UNPARSED = Rule(
    "guard/unparsed",
    "warning",
    "A command that does not parse as bash, or is too intricate to follow.",
    "The guard cannot tell what it would do.",
    "Check its quotes and brackets, or split it into simpler commands.",
)
BAD_INPUT = Rule(
    "guard/bad-input",
    "error",
    "A malformed request, a command over 256 KB, or a failure of the guard itself.",
    "What was not judged must not run.",
    "Mend the cause that is named. Long text belongs in a file, not in a command.",
)
BLACKLIST = Rule(
    "guard/blacklist",
    "error",
    "A command on a skill's `blacklist`.",
    "The team has ruled it out.",
    "Do the task without this command, or ask the user to run it.",
)
PATH_DENIED = Rule(
    "guard/path-denied",
    "error",
    "Touching one of a skill's `denied_paths`.",
    "The team has put it out of bounds.",
    "Do the task without this path, or ask the user for what you need from it.",
)
PATH_NOT_ALLOWED = Rule(
    "guard/path-not-allowed",
    "error",
    "Touching a path outside the named skill's `allowed_paths`.",
    "The skill confines its work to those paths.",
    "Keep to the files that the task is about, or ask the user.",
)
WRITE_PROTECTION = Rule(
    "guard/write-protection",
    "error",
    "Writing or deleting under a skill that has `write_protection`.",
    "The skill is for work that only reads.",
    "Report what should change, and make the change under another skill.",
)
TIMEOUT = Rule(
    "guard/timeout",
    "error",
    "Asking for more time than the named skill's `max_shell_timeout`.",
    "The skill limits how long one command may run.",
    "Run a smaller part of the job at a time.",
)
TEAM_RULE = Rule(
    "guard/team-rule",
    "error",
    "A match for an `ask` or `deny` entry of `guard.rules` in `.p8.yaml`.",
    "The team wants a person to decide on this, or has ruled it out.",
    "Do the task another way, or ask the user.",
)
