"""What each family's format was checked against. One that is not here is a model's knowledge."""

from p8git.checks.secrets.families.family import Family
from p8git.checks.secrets.name_parts import word_set

# The page in `source` was read, and shows at least the main prefix.
BY_VENDOR = word_set(
    """anthropic-key azure-devops-token buildkite-token cloudflare-token doppler-token
    dynatrace-token github-token paddle-key stripe-key supabase-secret-key tailscale-key"""
)
# Compared with the rule in gitleaks' config/gitleaks.toml at commit b58d3f10.
BY_GITLEAKS = word_set(
    """adobe-secret age-key airtable-token alibaba-access-key artifactory-key aws-access-key
    bedrock-key brevo-key clojars-token cloudflare-origin-key databricks-token digitalocean-token
    duffel-token easypost-key facebook-token flutterwave-key fly-token frameio-token
    github-fine-grained-token gitlab-runner-token gitlab-token google-api-key grafana-cloud-token
    grafana-token harness-token heroku-token huggingface-token infracost-key linear-key maxmind-key
    notion-token npm-token octopus-key onepassword-secret-key onepassword-token openai-key
    openai-legacy-key openshift-token perplexity-key planetscale-token postman-key prefect-key
    pulumi-token pypi-token readme-key rubygems-key scalingo-token sendgrid-key sentry-org-token
    sentry-token shippo-token shopify-token slack-app-token slack-token slack-webhook
    sourcegraph-token square-token vault-token"""
)


def provenance(family: Family) -> str:
    """One sentence, which cites only what was read."""
    if family.id in BY_VENDOR:
        return f"The vendor's documentation: https://{family.source}"
    if family.id in BY_GITLEAKS:
        return "The format was compared with gitleaks' rule for it."
    return "The format is from a model's knowledge, and was not checked."
