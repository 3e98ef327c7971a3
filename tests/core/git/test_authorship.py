import pytest

from p8git.core.git.authorship import agent_of

PERSON = "Ada Park <ada@example.com>"


@pytest.mark.parametrize(
    ("trailer", "agent"),
    [
        ("Co-Authored-By: Claude Opus 4.5 (1M context) <noreply@anthropic.com>", "claude"),
        ("Co-authored-by: Anthropic Claude <claude@anthropic.com>", "claude"),
        ("🤖 Generated with [Claude Code](https://claude.com/claude-code)", "claude"),
        ("Assisted-by: ClaudeCode:claude-opus-4", "claude"),
        ("Co-authored-by: Cursor <cursoragent@cursor.com>", "cursor"),
        ("Co-authored-by: Cursor Grok 4.5 <grok@x.ai>", "cursor"),
        ("Made-with: Cursor", "cursor"),
        ("Co-authored-by: Copilot <175728472+Copilot@users.noreply.github.com>", "copilot"),
        ("Co-authored-by: OpenAI Codex <codex@openai.com>", "codex"),
        ("Co-authored-by: aider (anthropic/claude-sonnet-4) <aider@aider.chat>", "aider"),
        (f"Co-authored-by: {PERSON}\r\nGenerated-by: Gemini CLI\r\n", "gemini"),
        ("Assisted-by: Homemade:model-1", "other"),
        ("Co-authored-by: Claude Martin <claude@example.com>", None),
        ("Co-authored-by: Devin Lee <12+devin@users.noreply.github.com>", None),
        ("Co-authored-by: Sam Roe <sam@anthropic.com>", None),
        ("Co-authored-by: dependabot[bot] <support@github.com>", None),
        ("Assisted-by: Jules Martin", None),
        ("Assisted-by: Claude Martin <claude@example.com>", None),
        ("Generated with protoc", None),
        ("Move the cursor, as Claude suggested.", None),
    ],
)
def test_a_trailer_credits_an_agent_and_a_namesake_does_not(trailer, agent):
    assert agent_of(PERSON, f"Add the cart\n\n{trailer}\n") == agent


@pytest.mark.parametrize(
    ("author", "agent"),
    [
        ("copilot-swe-agent[bot] <198982749+Copilot@users.noreply.github.com>", "copilot"),
        ("Devin AI <158243242+devin-ai-integration[bot]@users.noreply.github.com>", "devin"),
        ("Ada Park (aider) <ada@example.com>", "aider"),
        ("Jules Martin <jules@example.com>", None),
        ("Pierre Campbell <noreply@example.com>", None),
    ],
)
def test_an_author_can_be_an_agent(author, agent):
    assert agent_of(author, "Add the cart") == agent
