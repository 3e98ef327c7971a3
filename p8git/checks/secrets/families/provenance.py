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
# Compared with the rules of betterleaks (6381fa4), TruffleHog (3ab759fef) or Kingfisher.
BY_SCANNERS = word_set(
    """alibaba-temporary-key apify-token asaas-key astra-token atlassian-token aws-legacy-key
    azure-client-secret azure-registry-key azure-shared-access-key azure-storage-key
    azure-workflow-url bitbucket-token brave-search-key canva-secret cerebras-key circleci-token
    clickhouse-key clickup-token cloudsmith-key cockroach-key contentful-token crates-token
    cursor-key defined-networking-key deno-token devin-key devin-service-token discord-webhook
    docker-swarm-key docker-swarm-token docker-token dropbox-token elastic-cloud-key elevenlabs-key
    endor-key entra-refresh-token figma-token gemini-key github-refresh-token gitlab-service-token
    google-access-token google-oauth-secret groq-key hubspot-token klaviyo-key langfuse-key
    langsmith-key launchdarkly-key mailchimp-key mailersend-token mailgun-key minimax-key miro-token
    mongodb-atlas-secret neon-key netlify-token new-relic-key new-relic-licence nuget-key nvidia-key
    onesignal-key openrouter-key packagist-token pinecone-key plaid-token polar-token posthog-key
    postman-collection-key ramp-secret render-key replicate-token runpod-key
    salesforce-refresh-token salesforce-token segment-token slack-cookie sonar-cloud-token
    sonar-token square-secret supabase-token tableau-token teamcity-token teams-webhook
    terraform-token together-key twilio-key twitter-token typeform-token vault-legacy-token
    vercel-token voyage-key wandb-key xai-key yandex-key zapier-webhook zoho-token"""
)
# Compared with the code that issues it.
BY_ISSUER = word_set("helicone-key ory-key trigger-key")


def provenance(family: Family) -> str:
    """One sentence, which cites only what was read."""
    if family.id in BY_VENDOR:
        return f"The vendor's documentation: https://{family.source}"
    if family.id in BY_GITLEAKS:
        return "The format was compared with gitleaks' rule for it."
    if family.id in BY_SCANNERS:
        return "The format was compared with betterleaks', TruffleHog's or Kingfisher's rule."
    if family.id in BY_ISSUER:
        return "The format was compared with the vendor's source code."
    return "The format is from a model's knowledge, and was not checked."
