security:
  - 只用本地或测试数据复现，不碰生产环境。
  - 引用日志前，去掉其中的凭据和个人信息。
  - 不得靠削弱安全检查或放宽权限来让缺陷消失。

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
