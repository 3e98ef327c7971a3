security:
  - Describe users by role; leave out names and personal data.
  - Say what personal data the product would collect, who may see it and how long it is kept.
  - Do not send unreleased plans to outside services.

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
