import subprocess
import sys

import pytest

from p8git.checks.claims import receipts
from p8git.core.prose.lines import own_words
from p8git.core.prose.sentences import sentences

CLAIM = "All tests pass."
NOT_THE_AUTHORS = [
    "```\n{}\n```",
    "~~~text\n{}\n~~~",
    "````\n```\n{}\n```\n````",
    "- Output:\n\n  ```\n  {}\n  ```",
    "```\n{}",
    "    {}",
    "> {}",
    "<pre>\n{}\n</pre>",
    "<blockquote>\n{}\n</blockquote>",
    "<!--\n{}\n-->",
    "<div hidden>\n{}\n</div>",
    "~~{}~~",
]
THE_AUTHORS = [
    "{}",
    "```\nlog\n```\n{}",
    "Write `<!--` first.\n\n{}\n\nThen `-->`.",
    "```x``` y\n{}",
]


def heard(text):
    """By the receipts, by the claims, and by the messages check."""
    return (
        bool(list(receipts.claims(text))),
        any(CLAIM in sentence.text and not sentence.aside for sentence in sentences(text)),
        CLAIM in own_words(text.split("\n")),
    )


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize("form", NOT_THE_AUTHORS + THE_AUTHORS)
def test_every_check_agrees_on_whose_words_these_are(form, end):
    text = f"Page the rows\n\n{form.format(CLAIM)}\n".replace("\n", end)
    assert heard(text) == (form in THE_AUTHORS,) * 3


def test_a_plain_message_does_not_load_the_markdown_parser():
    message = "Add `a.py`\n\n- Use **b**, see [c](c.md)\n\nSigned-off-by: A <a@example.com>"
    script = (
        "import sys\nfrom p8git.core.prose.sentences import sentences\n"
        f"assert len(list(sentences({message!r}))) == 2 and 'markdown_it' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
