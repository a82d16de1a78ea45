import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { eventually, type Workbench } from "./harness";
import { lines, shows, testsIn, unigrams } from "./suite";

const test = testsIn({
  files: {
    "main.widl": 'import "terms.widl"\n\nnews = the $terms.item fell\n',
    "terms.widl": "item = or(rain, snow)\n",
    "shared/common.widl": "greeting = hello or(there, again)\n",
    "app/user.widl": 'import "shared/common.widl"\nwelcome = $common.greeting\n',
    "checks/a.widl": 'x = or(tea, coffee)\nexpect $x accepts "tea"\n',
    "checks/b.widl": 'y = or(tea, coffee)\nexpect $y acepts "tea"\n',
    "own/drink.widl": "drink = or(tea, coffee)\n",
    "own/widl.toml": '[[models]]\npath = "../../en.lm"\n',
    "../en.lm": unigrams({ tea: -1, coffee: -2 }),
    "../outside/late.widl": 'z = tea\nexpect $z accepts "tea"\n',
  },
  links: { "app/shared": "../shared" },
  settings: { "explorer.confirmDelete": false, "files.enableTrash": false },
});

const problems = (workbench: Workbench) => workbench.page.locator('[id="status.problems"]');
const inExplorer = (workbench: Workbench, name: string) => workbench.page.locator(".explorer-folders-view .monaco-list-row").getByText(name, { exact: true });
const pathOf = (workbench: Workbench, file: string) => path.join(workbench.workspace, file);

test("a closed file's fault is a problem, and a rename in the Explorer takes its import along", async (workbench) => {
  const { page } = workbench;
  await shows(problems(workbench), /^1 0$/);
  await inExplorer(workbench, "terms.widl").click();
  await shows(lines(workbench), /⇒/);
  await inExplorer(workbench, "terms.widl").click();
  await page.keyboard.press("F2");
  await page.locator(".explorer-folders-view input").fill("words.widl");
  await page.keyboard.press("Enter");
  await page.locator(".monaco-dialog-box").getByRole("button", { name: "OK" }).click();
  await inExplorer(workbench, "words.widl").waitFor();
  await eventually(() => assert.match(workbench.read("main.widl"), /^import "words\.widl" as terms\n/));
  await workbench.command("View: Close All Editors");
});

test("a file that moves outside the editor breaks a closed importer, and a fix finds it", async (workbench) => {
  fs.renameSync(pathOf(workbench, "words.widl"), pathOf(workbench, "shared/nouns.widl"));
  await shows(problems(workbench), /^2 0$/);
  await workbench.open("main.widl", 1, 10);
  await workbench.codeAction("Import `shared/nouns.widl` instead");
  await shows(lines(workbench), /import "shared\/nouns\.widl" as terms.*⇒ the \w+ fell/s);
  await workbench.open("main.widl", 4, 1);
  await workbench.page.keyboard.insertText("more = $common.greeting");
  await workbench.codeAction("Import `shared/common.widl`");
  assert.match(await workbench.saved("main.widl"), /as terms\nimport "shared\/common\.widl"\n/);
  await shows(problems(workbench), /^1 0$/);
});

test("an importer through a link sees the unsaved buffer, and a rename edits that", async (workbench) => {
  await workbench.open("shared/common.widl");
  await workbench.page.keyboard.type("# Unsaved.\n");
  await workbench.page.keyboard.press("End");
  await workbench.page.keyboard.type(" friend");
  await workbench.open("app/user.widl", 2, 22);
  await shows(lines(workbench), /⇒ hello \w+ friend/);
  await workbench.page.keyboard.press("F2");
  await workbench.page.locator(".rename-box input").fill("salute");
  await workbench.page.keyboard.press("Enter");
  await shows(lines(workbench), /\$common\.salute/);
  await workbench.command("File: Save All Files");
  await eventually(() => assert.equal(workbench.read("shared/common.widl"), "# Unsaved.\nsalute = hello or(there, again) friend\n"));
  assert.equal(await workbench.page.locator(".tab", { hasText: "common.widl" }).count(), 1);
});

test("the Testing view fails a malformed line, drops a tick after an edit, and follows folders", async (workbench) => {
  await workbench.command("Testing: Focus on Test Explorer View");
  const row = (text: string) => workbench.page.locator(".test-explorer .monaco-list-row", { hasText: text });
  await row("a.widl").waitFor();
  await row("b.widl").waitFor();
  await workbench.command("Test: Run All Tests");
  await row("a.widl").locator(".codicon-testing-passed-icon").waitFor();
  await row("b.widl").locator(".codicon-testing-failed-icon").waitFor();
  await workbench.open("checks/a.widl", 1, 11);
  await workbench.page.keyboard.type("k");
  await row("a.widl").locator(".codicon-testing-unset-icon").waitFor();
  await workbench.command("View: Revert and Close Editor");

  fs.renameSync(pathOf(workbench, "../outside"), pathOf(workbench, "inside"));
  await row("late.widl").waitFor();
  fs.renameSync(pathOf(workbench, "checks"), pathOf(workbench, "../checks"));
  await row("b.widl").waitFor({ state: "detached" });
});

test("a retrained model is read again, wherever it lies and whatever its name", async (workbench) => {
  await workbench.open("own/drink.widl");
  await shows(lines(workbench), /⇒ tea/);
  workbench.write("../en.lm", unigrams({ tea: -3.5, coffee: -2 }));
  await shows(lines(workbench), /⇒ coffee/);
});
