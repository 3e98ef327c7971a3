security:
  - 密钥从环境变量或密钥服务读取，不写进代码或测试数据。
  - 校验外部输入，每个新入口都要鉴权。
  - 安装之前，先确认软件包确实是你要的那个。
  - 除非用户要求，不部署、不发布、不迁移共享数据。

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
