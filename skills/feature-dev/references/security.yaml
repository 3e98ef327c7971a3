security:
  - Read secrets from the environment or a secret store; never write them in code or fixtures.
  - Validate outside input, and check authorisation at each new entry point.
  - Confirm that a package is the one you mean before installing it.
  - Do not deploy, publish or migrate shared data unless the user asks.

tool_security:
  blacklist:
    - "curl * | sh"
    - "curl * | bash"
    - "wget * | sh"
    - "wget * | bash"
    - "gh pr merge *--admin*"
  denied_paths:
    - "~/.aws/credentials"
    - "~/.git-credentials"
    - "~/.netrc"
    - "~/.config/gh/hosts.yml"
  write_protection: false
  max_shell_timeout: 1800
