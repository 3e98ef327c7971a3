"""What a project lets each coding agent do without asking."""

from p8git.checks.guardrails import rule_lists
from p8git.checks.guardrails.rules import AGENT
from p8git.checks.guardrails.table import Tool, files, gains, limit, loses, off, on, ranked

_CLAUDE = (
    ranked(
        "permissions.defaultMode",
        "plan|dontAsk default|manual acceptEdits auto bypassPermissions",
        "default",
    ),
    ranked("permissions.disableBypassPermissionsMode", "disable unset"),
    gains("permissions.allow", unless="permissions.deny permissions.ask"),
    gains("permissions.additionalDirectories"),
    loses("permissions.ask", unless="permissions.deny"),
    loses("permissions.deny"),
    off("sandbox.enabled sandbox.failIfUnavailable"),
    on("sandbox.allowUnsandboxedCommands sandbox.autoAllowBashIfSandboxed", True),
    on("sandbox.enableWeaker* sandbox.network.allowAllUnixSockets sandbox.network.allowLocal*"),
    gains("sandbox.excludedCommands"),
    *(gains(f"sandbox.filesystem.allow{access}") for access in ("Read", "Write")),
    *(loses(f"sandbox.filesystem.deny{access}") for access in ("Read", "Write")),
    gains("sandbox.network.allowedDomains sandbox.network.allowUnixSockets"),
    loses("sandbox.network.deniedDomains"),
    on("disableAllHooks enableAllProjectMcpServers"),
    gains("enabledMcpjsonServers"),
    loses("disabledMcpjsonServers"),
)

AGENTS = (
    Tool("Claude Code", AGENT, files(".claude/settings.json"), _CLAUDE),
    Tool("Claude Code", AGENT, files(".claude/settings.local.json"), _CLAUDE),
    Tool(
        "Codex",
        AGENT,
        files(".codex/config.toml"),
        [
            ranked("approval_policy", "untrusted on-request on-failure never", "on-request"),
            ranked("approvals_reviewer", "user auto_review", "user"),
            ranked("sandbox_mode", "read-only workspace-write danger-full-access", "read-only"),
            ranked(
                "default_permissions", ":read-only :workspace :danger-full-access", ":read-only"
            ),
            on("sandbox_workspace_write.network_access"),
            gains("sandbox_workspace_write.writable_roots"),
            ranked("shell_environment_policy.inherit", "none core all", "all"),
        ],
        scopes="profiles",
    ),
    Tool(
        "Codex",
        AGENT,
        files(".codex/rules/*.rules"),
        [
            gains("allow", unless="forbidden prompt"),
            loses("prompt", unless="forbidden"),
            loses("forbidden"),
        ],
        parse=rule_lists.parse_codex,
    ),
    Tool(
        "Gemini",
        AGENT,
        files(".gemini/settings.json"),
        [
            ranked("general.defaultApprovalMode", "plan default auto_edit", "default"),
            gains("tools.allowed"),
            loses("tools.exclude"),
            loses("tools.confirmationRequired", unless="tools.exclude"),
            off("tools.sandbox"),
            gains("tools.sandboxAllowedPaths"),
            on("tools.sandboxNetworkAccess"),
            limit("tools.core"),
            limit("mcp.allowed"),
            loses("mcp.excluded"),
            off("security.toolSandboxing security.disableYoloMode security.disableAlwaysAllow"),
            off("security.folderTrust.enabled hooksConfig.enabled", True),
            gains("hooksConfig.disabled"),
        ],
    ),
    Tool(
        "Cursor",
        AGENT,
        files(".cursor/cli.json"),
        [gains("permissions.allow", unless="permissions.deny"), loses("permissions.deny")],
    ),
    Tool(
        "Cursor",
        AGENT,
        files(".cursor/permissions.json"),
        [
            *map(gains, ("terminalAllowlist", "mcpAllowlist", "autoRun.allow_instructions")),
            loses("autoRun.block_instructions"),
        ],
    ),
    Tool(
        "Cursor",
        AGENT,
        files(".cursor/sandbox.json"),
        [
            ranked(
                "type",
                "workspace_readonly workspace_readwrite insecure_none",
                "workspace_readwrite",
            ),
            ranked("readBoundary", "workspace system", "system"),
            *map(gains, ("additionalReadwritePaths", "additionalReadonlyPaths")),
            ranked("networkPolicy.default", "deny allow", "deny"),
            gains("networkPolicy.allow", unless="networkPolicy.deny"),
            loses("networkPolicy.deny"),
        ],
    ),
    Tool(
        "opencode",
        AGENT,
        files(".opencode/opencode.jsonc .opencode/opencode.json opencode.jsonc opencode.json"),
        [],
        compare=rule_lists.lost_in_opencode,
    ),
)
