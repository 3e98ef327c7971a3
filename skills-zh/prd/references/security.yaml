security:
  - 用角色描述用户，不写姓名和个人信息。
  - 写明产品会收集哪些个人信息、谁能查看、保存多久。
  - 不把未发布的计划发送给外部服务。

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
