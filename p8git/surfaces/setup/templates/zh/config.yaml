# 本仓库的规则。每次改动都按它开始时的版本评判；放宽规则必须先记录一条决策。
# 全部配置项见 `p8 schema config`。
version: 1

# rules:                      # 调整任意规则的级别；规则列表见 `p8 explain`
#   messages/wip: warning
# branches:
#   protected: [main, release/*]
# secrets:
#   exclude: [tests/fixtures/]
# law:
#   approvers: [your-github-login]
