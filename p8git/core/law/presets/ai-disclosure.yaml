# What published AI-contribution policies have in common: help from a tool is declared in an
# `Assisted-by:` or `Generated-by:` trailer, and only a person signs off.
# No rule can see help that leaves no trace. To have every commit declare one way or the other
# (`Assisted-by: none`), add `messages: {trailers: [Assisted-by]}` to your own law.
version: 1
messages:
  rules:
    - rule: A commit that credits an AI tool discloses it in a trailer
      type: regex_exclude
      pattern: |-
        (?xs) \A (?! .* (?:^|\n) (?:Assisted|Generated)-by: [ \t]* (?!none\b) \S ) .*? \n \W*
        (?: Co-authored-by: [^\n]* (?: noreply@(?:anthropic|openai)\.com | \bCodex\b
              | cursoragent@ | \bCopilot\b | gemini-(?:cli|code-assist) | \baider\b | devin-ai | \bopencode\b
              | google-labs-jules | \bopenhands\b | \bChatGPT\b | \bClaude[ ](?:Code|Opus|Sonnet|Haiku) )
          | (?:Generated|Made) [ -] with \W+ (?: Claude | Codex | Cursor | Gemini | opencode | (?:GitHub[ ])?Copilot ) )
      fix: "End the message with `Assisted-by: TOOL:MODEL`, or `Generated-by:` if the tool wrote it all."
    - rule: A disclosure names the tool
      type: regex_exclude
      pattern: (?m)^(?:Assisted|Generated)-by:[ \t]*(?:$|[<\[]?(?:TOOL|AGENT_NAME|TODO)\b)
      fix: "Name the tool after the colon, as in `Assisted-by: Claude Code:claude-opus`."
    - rule: Only a person signs off
      type: regex_exclude
      pattern: |-
        (?xm) ^Signed-off-by: .* (?: noreply@(?:anthropic|openai)\.com | cursoragent@ | \bCopilot\b
          | gemini-(?:cli|code-assist) | \baider\b | devin-ai | \bopencode\b | google-labs-jules
          | \bopenhands\b | \bChatGPT\b | \bCodex\b | \bClaude[ ](?:Code|Opus|Sonnet|Haiku) )
      fix: Remove the tool's `Signed-off-by:`. The person who answers for the change adds their own.
team:
  agents-do-not-sign-off:
    why: Only a person can certify the Developer Certificate of Origin.
    fix: Commit without it, and leave `git commit --amend --signoff` to the person you work for.
    forbid: {command: [git commit --signoff, git commit -s, git rebase --signoff]}
    examples:
      bad: [git commit -s -m "Fix the total"]
      good: [git commit -m "Fix the total"]
