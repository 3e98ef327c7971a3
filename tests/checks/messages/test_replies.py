import pytest

from p8git.checks.messages.junk import body_junk, subject_junk


def rules(message):
    lines = message.split("\n")
    return [f.rule for f in (subject_junk(lines[0]), *body_junk(lines)) if f]


@pytest.mark.parametrize(
    "message",
    [
        "<think>\nThe diff adds a pager.\n</think>\n\nAdd the pager",
        "<think>The diff adds a pager.</think>Add the pager",
        "<think></think>\n\nAdd the pager",
        "</think>\n\nAdd the pager",
        "Add the pager\n\n<thinking>\nIs that all?\n</thinking>",
        "The diff adds a pager, so I will say so.</think>\n\nAdd the pager",
        "[THINK]\nIt adds a pager.\n[/THINK]",
        "Add the pager<|im_end|>",
        "<|channel|>analysis<|message|>We need a subject",
        "I can't help with that.",
        "Sorry, I cannot generate a commit message without a diff.",
        "I'm unable to see the staged changes",
        "I don't see any changes in the diff.",
        "Please provide the git diff so that I can write the message.",
        "It looks like you haven't provided a diff.",
        "The user wants a commit message for this diff.",
        "抱歉，我无法生成提交信息。",
    ],
)
def test_a_models_reasoning_or_refusal_is_no_message(message):
    assert rules(message) == ["messages/preamble"]


@pytest.mark.parametrize(
    "subject",
    [
        "Error: 429 Too Many Requests",
        "503 Service Unavailable",
        'API Error: 529 {"type":"error","error":{"type":"overloaded_error"}}',
        "Error code: 401 - {'error': 'bad key'}",
        '{"error": {"message": "bad key"}}',
        "Error: connect ECONNREFUSED 127.0.0.1:11434",
        "Error: Request failed with status code 500",
        "Rate limit exceeded. Please try again later.",
        "Credit balance is too low",
        "Invalid API key · Please run /login",
        "Failed to generate commit message",
        "openai.RateLimitError: slow down",
        "Traceback (most recent call last):",
        "bash: line 1: llm: command not found",
        "curl: (6) Could not resolve host",
        "undefined",
    ],
)
def test_an_errors_own_text_is_no_message(subject):
    assert rules(subject) == ["messages/tool-error"]


@pytest.mark.parametrize(
    "message",
    [
        "Strip <think> blocks from replies",
        "<think> tags are no longer shown",
        "Hide reasoning\n\nReplies hold\n<think>...</think> blocks, and end in `<|im_end|>`",
        "Hide reasoning\n\n```\n<think>\nIt is so.\n</think>\n```",
        "[analysis] Count the rows",
        "I can't spell",
        "Please the linter",
        "Retry on 429 Too Many Requests",
        "429 Too Many Requests is now retried",
        "error: name the file that is missing",
        "error: 404 page has a link home",
        "Error: add the path to the message",
        "TypeError: rows is undefined on an empty page",
        "Rate limit the login form",
        "null: allow it as a key",
        "curl: follow redirects",
    ],
)
def test_a_message_about_such_things_passes(message):
    assert rules(message) == []
