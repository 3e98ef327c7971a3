// Written by p8, and kept up to date by `p8 update`. It hands the agent's events to p8's hook.
import { execFile } from "node:child_process";

const COMMAND = "p8 hook AGENT";
const SECONDS = TIMEOUTS;

// p8's reply, which is empty if it has nothing to say. It rejects if p8 is missing or overdue.
function ask(cwd, payload) {
  const [program, ...words] = COMMAND.split(" ");
  const timeout = SECONDS[payload.hook_event_name] * 1000;
  return new Promise((resolve, reject) => {
    const child = execFile(program, words, { cwd, timeout }, (error, output) => {
      if (error) reject(new Error(`\`${COMMAND}\` did not answer: ${error.message}`));
      else resolve(output);
    });
    child.stdin?.on("error", () => {}); // the callback reports the cause
    child.stdin?.end(JSON.stringify({ cwd, ...payload }));
  }).then((output) => JSON.parse(output || "{}"));
}

// A turn is never stuck on a p8 that fails, but the user is told.
function askAboutTurn(cwd, payload) {
  const failed = (error) => ({ systemMessage: `p8 could not check this turn: ${error.message}` });
  return ask(cwd, payload).catch(failed);
}
