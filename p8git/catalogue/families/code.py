"""Code hosts, package registries and build services."""

from p8git.catalogue.families.family import ALNUM, URLSAFE, Family

FAMILIES = (
    Family(
        "github-token",
        "GitHub token",
        "ghp_ gho_ ghu_ ghs_ ghr_",
        ALNUM + "{36}",
        "github.blog",
        checksum="crc32-base62",
    ),
    Family("gitlab-token", "GitLab token", "glpat-", URLSAFE + "{20,}", "docs.gitlab.com"),
    Family("aws-access-key", "AWS access key", "AKIA ASIA", "[A-Z0-9]{16}", "docs.aws.amazon.com"),
    Family("anthropic-key", "Anthropic key", "sk-ant-", URLSAFE + "{40,}", "docs.anthropic.com"),
    Family("openai-key", "OpenAI key", "sk-proj-", URLSAFE + "{40,}", "platform.openai.com"),
    Family("stripe-key", "Stripe key", "sk_live_ rk_live_", ALNUM + "{24,}", "docs.stripe.com"),
    Family(
        "slack-token", "Slack token", "xoxb- xoxp-", r"\d+-" + URLSAFE + "{24,}", "api.slack.com"
    ),
)
