import { rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

// `opencode run` stops listening when the session first goes idle, then waits for `dispose`.
const headless = process.argv.includes("run");
// By session. It lies outside the plugin, of which opencode may start a second as it exits.
const gates = new Map();

export const P8 = async ({ client, directory }) => {
  const isSubagent = async (id) => Boolean((await client.session.get({ path: { id } })).data?.parentID);
  const textOf = ({ parts }) => parts.filter((part) => part.type === "text").map((part) => part.text).join("\n");
  const show = async (message) => {
    if (message && headless) console.error(message);
    else if (message) await client.tui.showToast({ body: { message, variant: "warning", duration: 30000 } });
  };

  // opencode keeps its sessions in a database, so p8 is lent a file of what was said.
  async function endTurn(id, messages) {
    const file = join(tmpdir(), `p8-opencode-${id}.jsonl`);
    const said = ({ info, parts }) => ({ info: { role: info.role }, parts: parts.filter((part) => part.type === "text") });
    await rm(file, { force: true });
    await writeFile(file, messages.map((m) => `${JSON.stringify(said(m))}\n`).join(""), { flag: "wx", mode: 0o600 });
    const payload = { hook_event_name: "Stop", session_id: id, transcript_path: file };
    return askAboutTurn(directory, payload).finally(() => rm(file, { force: true }));
  }

  async function gate(id) {
    if (await isSubagent(id)) return;
    for (;;) {
      const { data: messages } = await client.session.messages({ path: { id } });
      const last = messages.at(-1)?.info;
      if (last?.role !== "assistant" || last.error) return; // it was interrupted
      const reply = await endTurn(id, messages);
      await show(reply.systemMessage);
      if (!reply.reason) return;
      const { agent, model } = messages.findLast(({ info }) => info.role === "user").info;
      const body = { agent, model, parts: [{ type: "text", text: reply.reason }] };
      const { data: answer } = await client.session.prompt({ path: { id }, body, throwOnError: true });
      if (headless) console.log(textOf(answer));
    }
  }

  return {
    "chat.message": async ({ sessionID }, { message, parts }) => {
      if (await isSubagent(sessionID)) return;
      const payload = { hook_event_name: "UserPromptSubmit", session_id: sessionID, prompt: textOf({ parts }) };
      const reply = await askAboutTurn(directory, payload);
      await show(reply.systemMessage);
      const text = reply.hookSpecificOutput?.additionalContext;
      const id = `${parts.at(-1)?.id}p8`;
      if (text) parts.push({ id, sessionID, messageID: message.id, type: "text", text, synthetic: true });
    },

    "tool.execute.before": async ({ tool, sessionID }, { args }) => {
      const payload = { hook_event_name: "PreToolUse", session_id: sessionID, tool_name: tool, tool_input: args };
      const { hookSpecificOutput: verdict } = await ask(directory, payload);
      if (verdict) throw new Error(verdict.permissionDecisionReason);
    },

    event: async ({ event: { type, properties } }) => {
      const id = properties?.sessionID;
      if (type === "session.idle" && !gates.has(id)) {
        const failed = (error) => show(`p8 could not check this turn: ${error.message}`);
        gates.set(id, gate(id).catch(failed).finally(() => gates.delete(id)));
      } else if (type === "permission.asked" && headless && gates.size) {
        // Nobody is left to answer. `opencode run` refuses these too.
        const path = { id, permissionID: properties.id };
        await client.postSessionIdPermissionsPermissionId({ path, body: { response: "reject" } });
      }
    },

    dispose: async () => {
      if (headless) await Promise.all(gates.values());
    },
  };
};
