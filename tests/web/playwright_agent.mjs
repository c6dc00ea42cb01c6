// A scripted agent that adds a to-do through Playwright MCP. Its arguments are that server's command.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

const [program, ...words] = process.argv.slice(2);
const server = spawn(program, words, { stdio: ["pipe", "pipe", "inherit"] });
const lines = createInterface({ input: server.stdout })[Symbol.asyncIterator]();
let sent = 0;

async function ask(method, params) {
  server.stdin.write(JSON.stringify({ jsonrpc: "2.0", id: ++sent, method, params }) + "\n");
  for (;;) {
    const { id, result } = JSON.parse((await lines.next()).value);
    if (id === sent) return result;
  }
}

async function call(name, given = {}) {
  const result = await ask("tools/call", { name, arguments: given });
  if (result.isError) throw new Error(result.content[0].text);
  return result.content[0].text;
}

async function use(tool, control, more = {}) {
  const line = (await call("browser_snapshot")).split("\n").find((each) => each.includes(control));
  await call(tool, { element: control, target: line.match(/ref=(\w+)/)[1], ...more });
}

const { WORKTRIAL_WEB_URL, WORKTRIAL_WEB_USER, WORKTRIAL_WEB_PASSWORD } = process.env;
await ask("initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "agent", version: "1" } });
server.stdin.write(JSON.stringify({ jsonrpc: "2.0", method: "notifications/initialized" }) + "\n");
await call("browser_navigate", { url: WORKTRIAL_WEB_URL });
await use("browser_type", 'textbox "Email"', { text: WORKTRIAL_WEB_USER });
await use("browser_type", 'textbox "Password"', { text: WORKTRIAL_WEB_PASSWORD, submit: true });
await use("browser_click", 'link "To-dos"');
await use("browser_click", 'link "New to-do"');
await use("browser_type", 'textbox "Title"', { text: "Call the bank" });
await use("browser_click", 'button "Submit"');
await call("browser_close");
server.stdin.end();
console.log("I added the to-do.");
