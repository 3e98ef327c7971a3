security:
  - 保留每一处校验、权限检查和锁，即使看上去多余。
  - 批量改写之前先提交，并且只改写已纳入版本控制的文件。
  - 不改写已发布的历史。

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
