export default function (pi) {
  const session = (ctx) => ({
    session_id: ctx.sessionManager.getSessionId(),
    transcript_path: ctx.sessionManager.getSessionFile(),
  });
  const show = (ctx, text) => {
    if (text && ctx.hasUI) ctx.ui.notify(text, "warning");
    else if (text) console.error(text);
  };

  pi.on("before_agent_start", async ({ prompt }, ctx) => {
    if (prompt === undefined) return; // another extension started this run
    const payload = { hook_event_name: "UserPromptSubmit", prompt, ...session(ctx) };
    const reply = await askAboutTurn(ctx.cwd, payload);
    show(ctx, reply.systemMessage);
    const content = reply.hookSpecificOutput?.additionalContext;
    if (content) return { message: { customType: "p8", content, display: false } };
  });

  // pi blocks the call if this throws.
  pi.on("tool_call", async ({ toolName, input }, ctx) => {
    const call = { tool_name: toolName, tool_input: input };
    const payload = { hook_event_name: "PreToolUse", ...call, ...session(ctx) };
    const { hookSpecificOutput: verdict } = await ask(ctx.cwd, payload);
    if (!verdict) return;
    const reason = verdict.permissionDecisionReason;
    if (verdict.permissionDecision !== "ask") return { block: true, reason };
    if (ctx.hasUI && (await ctx.ui.confirm("Allow this?", reason))) return;
    return { block: true, reason: `${reason} The user has not allowed it.` };
  });

  pi.on("agent_before_settle", async ({ entries }, ctx) => {
    const reply = await askAboutTurn(ctx.cwd, { hook_event_name: "Stop", ...session(ctx) });
    show(ctx, reply.systemMessage);
    if (!reply.reason) return;
    const entry = { type: "custom_message", customType: "p8", content: reply.reason, display: true };
    return { entries: [...entries, entry], continue: true };
  });
}
