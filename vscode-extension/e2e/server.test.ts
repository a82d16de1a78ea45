import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { eventually, type Workbench } from "./harness";
import { shows, testsIn } from "./suite";

// The two models disagree, so a preview tells which of them is in use.
const test = testsIn({
  untrusted: true,
  files: {
    "a.widl": "x = thank or(you, yew)\n",
    "widl.toml": '[[models]]\npath = "trees.arpa"\n',
    "trees.arpa": "\\data\\\nngram 1=5\n\n\\1-grams:\n-99\t<s>\n-1\t</s>\n-1\tthank\n-3\tyou\n-1\tyew\n\n\\end\\\n",
    ".vscode/settings.json": '{"widl.server.path": "tools/widl"}',
    "tools/widl": '#!/bin/sh\necho $$ > "$(dirname "$0")/pid"\nexec "$HOME"/extensions/widl-lang.widl-*/bin/widl "$@"\n',
  },
});

const lines = (workbench: Workbench) => workbench.editor.locator(".view-line");
const statusBar = (workbench: Workbench) => workbench.page.locator(".statusbar");

function serverId(workbench: Workbench): number {
  const id = Number(workbench.read("tools/pid"));
  assert(id > 0);
  return id;
}

test("Restricted Mode previews with the bundled server and model only", async (workbench) => {
  fs.chmodSync(path.join(workbench.workspace, "tools/widl"), 0o755);
  await workbench.command("WIDL: Restart Server");
  await workbench.open("a.widl");
  await shows(lines(workbench), /⇒ thank you/);
  await shows(statusBar(workbench), /WIDL: built-in English/);
  assert.throws(() => serverId(workbench), /ENOENT/);
});

test("trust brings in the workspace's server and model", async (workbench) => {
  await workbench.command("Workspaces: Manage Workspace Trust");
  await workbench.page.locator(".workspace-trust-editor").getByRole("button", { name: /^Trust\b/ }).first().click();
  await eventually(() => serverId(workbench));
  await workbench.page.keyboard.press("Escape");
  await workbench.open("a.widl");
  await shows(lines(workbench), /⇒ thank yew/);
  await shows(statusBar(workbench), /WIDL: trees\.arpa/);
});

test("the server comes back after a crash", async (workbench) => {
  const crashed = serverId(workbench);
  process.kill(crashed, "SIGKILL");
  await eventually(() => assert.notEqual(serverId(workbench), crashed));
  await workbench.open("a.widl", 1, 23);
  await workbench.page.keyboard.type(" again");
  await shows(lines(workbench), /⇒ thank yew again/);
});

test("a broken widl.toml shows in the status", async (workbench) => {
  fs.writeFileSync(path.join(workbench.workspace, "widl.toml"), "[[models]\n");
  await shows(statusBar(workbench), /WIDL: cannot realize/);
  fs.rmSync(path.join(workbench.workspace, "widl.toml"));
  await shows(statusBar(workbench), /WIDL: built-in English/);
});

test("a missing server is reported, and clearing the setting mends it", async (workbench) => {
  const settings = path.join(workbench.workspace, ".vscode/settings.json");
  fs.writeFileSync(settings, '{"widl.server.path": "tools/absent"}');
  await shows(workbench.page.locator(".notification-toast"), /widl\.server\.path does not name a program: tools\/absent/);
  await shows(statusBar(workbench), /WIDL: no server/);
  fs.writeFileSync(settings, "{}");
  await shows(lines(workbench), /⇒ thank you again/);
});
