import pytest

from p8git.checks.messages.junk import body_junk, subject_junk


def rules(message):
    lines = message.split("\n")
    found = [subject_junk(lines[0]), *body_junk(lines)]
    return [finding.rule.removeprefix("messages/") for finding in found if finding]


JUNK = {
    "empty": [""],
    "wip": [
        *("fix", "Fix.", "FIXES", "update", "Updated", "wip", "[WIP]", "wip 2", "WIP!!!", "wip2"),
        *("changes", "fix stuff", "more fixes", "Fix bug", "update files", "work in progress"),
        *("minor changes", "Bug fixes", "fixed some bugs", "WIP commit", "Made some changes"),
        *("test", "tmp", "asdf", ".", "...", "x", "aaa", "1", "fix: fix", "feat(ui): wip", "fix:"),
        *(
            "chore: update",
            "update (#12)",
            "wip [skip ci]",
            "修复",
            "更新代码",
            "fix\n\nA long body.",
        ),
    ],
    "preamble": [
        "Here's the commit message:\n\nFix the pager",
        "Here is a concise commit message for these changes:",
        "Sure! I can help with that.",
        "Certainly, here you go",
        "Based on the diff, the pager was fixed",
        "I'll create a commit for the pager",
        "I’ve made the following changes:",
        "**Commit message:** Fix the pager",
        "Suggested commit message: Fix the pager",
        "好的，以下是提交信息",
        "Fix the pager\n\nLet me know if you'd like any changes!",
    ],
    "code-fence": ["```\nFix the pager\n```", "```text\nFix the pager\n```", "~~~", "```Fix it```"],
    "literal-newline": [
        r"Fix the pager\n\nIt skipped a row.",
        r"Fix the pager\n\n- clamp the offset",
        r"Fix the pager \n\n It skipped a row",
        r"Fix the pager\r\n\r\nIt skipped a row",
        r'"Fix the pager\n\nIt skipped a row"',
        r"Fix `pager`\n\nIt doesn't skip, and it won't",
        r"修复分页\n\n之前会跳过一行",
        "Fix the pager\n\n- clamp the offset\\n- add a test",
    ],
    "heredoc": [
        "$(cat <<'EOF'",
        '"$(cat <<EOF',
        "cat << EOF",
        "EOF",
        'git commit -m "Fix the pager"',
        "Fix the pager\n\nEOF",
        'Fix the pager\n\nIt skipped a row.\nEOF\n)"',
        "Fix the pager\n\nIt skipped a row.\n  EOF\n  )",
        "Fix the pager\n\nEOF < /dev/null",
        "Fix the pager\n\n$(cat <<'EOF'\nIt skipped a row.\nEOF\n)",
    ],
    "placeholder": [
        "[TODO]",
        *("<type>(<scope>): <subject>", "feat: <description>", "[commit message]", "{{summary}}"),
        *("feat(<scope>): add a pager", "Your commit message here", "TODO", "${COMMIT_MSG}"),
        *("type(scope): description", "fix: [brief description of changes]", "<your message>"),
        "Fix the pager\n\nFixes #XXX",
        "Fix the pager\n\nCloses #<issue-number>",
        "Fix the pager\n\n[optional body]",
        "Fix the pager\n\nCo-authored-by: Your Name <your@email.com>",
    ],
    "conflict-marker": [
        "<<<<<<< HEAD",
        "Fix the pager\n\n<<<<<<< HEAD\none\n=======\ntwo\n>>>>>>> topic",
    ],
}


@pytest.mark.parametrize(("rule", "message"), [(r, m) for r in JUNK for m in JUNK[r]])
def test_junk_is_named_by_its_rule(rule, message):
    assert rules(message) == [rule]


@pytest.mark.parametrize(
    "message",
    [
        *("Initial commit", "init", "Typo", "lint", "Fix typo", "Fix test", "Update README.md"),
        *("Add the file a", "Add bar", "Fix save", "Add progress bar", "Implement checkpoint"),
        *("Fix auto save", "Make edit work again", "Add new issue", "Fix the commit", "Add a file"),
        *(
            "docs: update",
            "Fix #12",
            "Fix issue 12",
            "fix 1234",
            "WIP: add the pager",
            "Update `fix`",
            "🎉",
        ),
        *(
            "Fix update_file",
            "修复分页的越界错误",
            "Исправить пейджер",
            "Handle EOF",
            "Sure-footed retries",
        ),
        *("OK button closes the dialog", "Here documents keep their tabs", "I/O is buffered"),
        "Based on the config, choose a pager",
        "Validate the commit message: reject empty ones",
        "Render ``` fences in the preview",
        "Support <title> and <summary> elements",
        "[summary] Show totals",
        "Remove the TODO in the pager",
        r"Split paragraphs on \n\n",
        r"Treat \n\n as a paragraph break",
        r"Escape `a\n\nb` and 'c\n\nd' in the log",
        r"Accept C:\new\name as a path",
        'Fix the pager\n\n    printf("a\\n\\nb");',
        "Fix the pager\n\nTo reproduce:\n\ncat <<EOF >rows\n1\nEOF",
        "Fix the pager\n\n```\n<<<<<<< HEAD\n>>>>>>> topic\n```",
        "Fix the pager\n\n    <<<<<<< HEAD\n    >>>>>>> topic",
        "Fix the pager\n\nDetails\n=======\n\nIt skipped a row.",
        "Fix the pager\n\nThe template now says `Fixes #XXX`.",
    ],
)
def test_good_messages_that_look_like_junk_pass(message):
    assert rules(message) == []
