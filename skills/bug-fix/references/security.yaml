security:
  - Reproduce on local or test data, never against production.
  - Remove credentials and personal data from logs before quoting them.
  - Never make a bug go away by weakening a security check or widening permissions.

tool_security:
  blacklist:
    - "curl * | sh"
    - "curl * | bash"
    - "wget * | sh"
    - "wget * | bash"
    - "chmod -R 777 *"
  denied_paths:
    - "~/.aws/credentials"
    - "~/.git-credentials"
    - "~/.netrc"
    - "~/.config/gh/hosts.yml"
  write_protection: false
  max_shell_timeout: 1800
