security:
  - Keep every validation, permission check and lock, even one that looks redundant.
  - Commit before a bulk rewrite, and run it on tracked files only.
  - Do not rewrite published history.

tool_security:
  blacklist:
    - "curl * | sh"
    - "curl * | bash"
    - "wget * | sh"
    - "wget * | bash"
  denied_paths:
    - "~/.aws/credentials"
    - "~/.git-credentials"
    - "~/.netrc"
    - "~/.config/gh/hosts.yml"
  write_protection: false
  max_shell_timeout: 1800
