security:
  - Do not run a stranger's code or install scripts outside a sandbox.
  - Point at a leaked secret by file and line; never repeat its value.
  - Never merge past a branch's protection.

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
