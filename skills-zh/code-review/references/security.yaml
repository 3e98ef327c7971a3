security:
  - 不在沙箱之外运行陌生人的代码或安装脚本。
  - 发现泄露的密钥时只给出文件和行号，不复述其内容。
  - 不得绕过分支保护进行合并。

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
