import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { eventually, type Workbench } from "./harness";
import { lines, shows, testsIn, unigrams } from "./suite";

// The two models disagree, so a preview tells which of them is in use.
const test = testsIn({
  untrusted: true,
  files: {
    "a.widl": "x = thank or(you, yew)\n",
    "widl.toml": '[[models]]\npath = "trees.arpa"\n',
    "trees.arpa": unigrams({ thank: -1, you: -3, yew: -1 }),
    ".vscode/settings.json": '{"widl.server.path": "tools/widl"}',
    "tools/widl": '#!/bin/sh\necho $$ > "$(dirname "$0")/pid"\nexec "$HOME"/extensions/widl-lang.widl-*/bin/widl "$@"\n',
  },
});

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

test("the server comes back after a crash, and so do its lists", async (workbench) => {
  await workbench.command("WIDL: Realize: Show Top Realizations");
  await shows(workbench.editor.locator(".comment-body li"), /^thank yew \(100%\)/);
  const crashed = serverId(workbench);
  process.kill(crashed, "SIGKILL");
  await eventually(() => assert.notEqual(serverId(workbench), crashed));
  await workbench.open("a.widl", 1, 23);
  await workbench.page.keyboard.type(" again");
  await shows(workbench.editor.locator(".comment-body li"), /^thank yew again \(100%\)/);
  await workbench.command("WIDL: Hide Top Realizations");
  await shows(lines(workbench), /⇒ thank yew again/);
});

test("a broken widl.toml shows in the status", async (workbench) => {
  fs.writeFileSync(path.join(workbench.workspace, "widl.toml"), "[[models]\n");
  await shows(statusBar(workbench), /WIDL: cannot realize/);
  fs.rmSync(path.join(workbench.workspace, "widl.toml"));
  await shows(statusBar(workbench), /WIDL: built-in English/);
});

test("a missing model is named with its widl.toml, and ~ is the home folder", async (workbench) => {
  await workbench.command("Notifications: Clear All Notifications");
  workbench.write("widl.toml", '[[models]]\npath = "~/home.arpa"\n');
  const toast = workbench.page.locator(".notification-toast");
  await shows(toast, /widl\.toml, line 2: there is no model at "~\/home\.arpa"\. Realizations are off/);
  await toast.getByRole("button", { name: "Open widl.toml" }).click();
  await workbench.page.locator('.monaco-editor[data-uri$="/widl.toml"] .squiggly-error').waitFor();
  workbench.write("../home.arpa", unigrams({ thank: -1, you: -3, yew: -1, again: -1 }));
  await workbench.open("a.widl");
  await shows(lines(workbench), /⇒ thank yew again/);
  fs.rmSync(path.join(workbench.workspace, "widl.toml"));
});

test("a missing server is reported, and clearing the setting mends it", async (workbench) => {
  const settings = path.join(workbench.workspace, ".vscode/settings.json");
  fs.writeFileSync(settings, '{"widl.server.path": "tools/absent"}');
  await shows(workbench.page.locator(".notification-toast"), /widl\.server\.path does not name a program: tools\/absent/);
  await shows(statusBar(workbench), /WIDL: no server/);
  fs.writeFileSync(settings, "{}");
  await shows(lines(workbench), /⇒ thank you again/);
});
