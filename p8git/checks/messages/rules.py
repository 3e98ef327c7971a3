"""Rules about commit messages and pull request titles."""

from p8git.core.findings import Rule

EMPTY = Rule(
    "messages/empty",
    "error",
    "The message is empty.",
    "The log is the only account of a change that stays with the code.",
    "Write a subject that says what changed.",
)
WIP = Rule(
    "messages/wip",
    "error",
    'The whole subject is a word like "fix", "update" or "wip".',
    "Such a subject fits every commit, so it tells a reader of the log or of `git blame` nothing.",
    'Say what changed, as in "Fix the off-by-one error in the pager".',
)
PREAMBLE = Rule(
    "messages/preamble",
    "error",
    'The message holds chat, a refusal or reasoning, such as "Sure! Here is the commit message".',
    "A model's reply was committed whole, and the real subject, if any, is buried in the body.",
    "Delete the chat, and start with the subject.",
)
TOOL_ERROR = Rule(
    "messages/tool-error",
    "error",
    'The subject is a program\'s error, such as "Error: 429 Too Many Requests".',
    "The command that was to write the message failed, and its output was committed instead.",
    "Write the message again. To speak of an error, say what the change does about it.",
)
CODE_FENCE = Rule(
    "messages/code-fence",
    "error",
    "The subject is a code fence.",
    "The message was pasted with its Markdown wrapping, so every log shows ``` as the subject.",
    "Delete the fence around the message.",
)
LITERAL_NEWLINE = Rule(
    "messages/literal-newline",
    "error",
    r"The message has a literal \n\n where a line break was meant.",
    r'A shell does not expand \n in "...", so the whole message ends up on one line.',
    r"Use real line breaks: one -m a paragraph, or `git commit -F FILE`. "
    r"To write about \n itself, put it in backticks.",
)
HEREDOC = Rule(
    "messages/heredoc",
    "error",
    "The message holds part of the shell command that wrote it.",
    "A stray `$(cat <<'EOF'` or `EOF` means that the quoting broke, and text may be lost.",
    "Delete the shell syntax; `git commit -F FILE` needs no quoting. "
    "To quote shell on purpose, indent it.",
)
PLACEHOLDER = Rule(
    "messages/placeholder",
    "error",
    "The message has an unfilled placeholder, such as <description> or #XXX.",
    "A template was committed without being filled in.",
    "Fill in the placeholder, or delete it. To write about one, put it in backticks.",
)
CONFLICT_MARKER = Rule(
    "messages/conflict-marker",
    "error",
    "The message has merge conflict markers.",
    "Two versions of the text were committed in place of one.",
    "Keep one version and delete the markers. To quote a conflict on purpose, indent it.",
)
FIXUP = Rule(
    "messages/fixup",
    "warning",
    "A `fixup!`, `squash!` or `amend!` commit has not been folded in.",
    "These commits are meant to vanish before a merge. Making one is always allowed.",
    "Run `git rebase -i --autosquash` before merging.",
)
CONVENTIONAL = Rule(
    "messages/conventional",
    "error",
    "The message does not follow Conventional Commits. Applies with `messages.conventional`.",
    "Release tools work out versions and changelogs from the type and scope.",
    'Write the subject as "type(scope): description"; the scope is optional.',
)
SUBJECT_LENGTH = Rule(
    "messages/subject-length",
    "error",
    "The subject is outside `messages.min_subject_length` or `messages.max_subject_length`.",
    "Logs and forges cut long subjects short, and very short ones say little.",
    "Reword the subject to fit, and put the detail in the body.",
)
LINE_LENGTH = Rule(
    "messages/line-length",
    "error",
    "A line of the body is longer than `messages.max_body_line_length`.",
    "Git does not wrap text. Code, quotations, trailers and lines with a URL are exempt.",
    "Wrap the line.",
)
TRAILER = Rule(
    "messages/trailer",
    "error",
    "A trailer that `messages.trailers` requires is missing.",
    "Tools read trailers such as Signed-off-by from the last paragraph only.",
    'Add it to the last paragraph, as with `git commit --trailer "Name: value"`.',
)
REVIEW_RULE = Rule(
    "messages/rule",
    "error",
    "The message breaks one of the review rules in `messages.rules`.",
    "The project has its own rules for messages, such as naming a ticket.",
    "Reword the message to meet the rule.",
)
