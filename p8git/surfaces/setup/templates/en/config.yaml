# The law of this repository. A change is judged by the version that it started
# under, and weakening it takes a recorded decision.
# `p8 schema config` describes every key.
version: 1

# rules:                      # any rule's severity; `p8 explain` lists them
#   messages/wip: warning
# branches:
#   protected: [main, release/*]
# secrets:
#   exclude: [tests/fixtures/]
# law:
#   approvers: [your-github-login]
