import assert from "node:assert/strict";
import { eventually, type Workbench } from "./harness";
import { lines, openLeft, shows, suggestions, testsIn, typeForSuggestions } from "./suite";

const test = testsIn({
  files: {
    "new.widl": "ready = or(yes, no)\n",
    "due.widl": 'due[name: "Ana", count: 3, note?: "A-7", kind: true] =\n  if[$kind](dear) $name "," $count form[$count](bill) . if[$note](see $note .)\n',
    "tests.widl": 'import "due.widl"\nexpect $due.due[count: 1, note: null] says "Dear Ana, 1 bill."\n',
  },
});

const field = (workbench: Workbench, name: string) => workbench.webview.getByLabel(name, { exact: true });
const sentence = (workbench: Workbench) => workbench.webview.locator("[role=row] .text");

test("a template can be typed, and the words that name forms stay words", async (workbench) => {
  const { page } = workbench;
  await workbench.open("new.widl", 2);
  await shows(lines(workbench), /⇒/);
  await workbench.type("x[\nn: 2,\n]");
  await shows(lines(workbench), /^[^\]]*\][^\]]*$/);
  await workbench.type(" = if");
  await page.waitForTimeout(300);
  assert.equal(await suggestions(workbench).count(), 0);
  await typeForSuggestions(workbench, " case[", /^\$n$/);
  await shows(page.locator(".parameter-hints-widget"), /case\[\$input\]/);
  await page.keyboard.press("Tab");
  await workbench.type("](other: so)");
  await shows(lines(workbench), /⇒ If so$/m);
  assert.equal(await workbench.saved("new.widl"), "ready = or(yes, no)\nx[\n  n: 2,\n] = if case[$n](other: so)");
});

test("the sentence follows the form, and a wrong value loses nothing", async (workbench) => {
  const { page, webview } = workbench;
  await workbench.open("due.widl");
  await workbench.command("WIDL: Open Preview to the Side");
  await shows(sentence(workbench), /^Dear Ana, 3 bills\. See A-7\.$/);
  await field(workbench, "name").press("Home");
  await workbench.type("<b>Dr</b> ");
  await field(workbench, "note").fill("");
  await field(workbench, "kind").uncheck();
  await shows(sentence(workbench), /^<b>Dr<\/b> Ana, 3 bills\.$/);
  await field(workbench, "count").fill("3x");
  await shows(webview.locator("#input-problem"), /count.* must be a number/);
  await shows(sentence(workbench), /Ana, 3 bills\.$/);
  await page.keyboard.press("Backspace");
  await workbench.type("0");
  await shows(sentence(workbench), /Ana, 30 bills\.$/);
  await webview.getByRole("button", { name: "Use the examples" }).click();
  await shows(sentence(workbench), /^Dear Ana, 3 bills\. See A-7\.$/);
  await sentence(workbench).getByRole("link", { name: "See" }).click();
  await eventually(async () => {
    await page.locator(".tab", { hasText: "due.widl" }).click();
    await page.locator(".statusbar-item", { hasText: "Ln 2, Col 70 (3 selected)" }).waitFor({ timeout: 2000 });
  });
});

test("an expect line fills the form and the samples, and Save as expect adds one below it", async (workbench) => {
  await openLeft(workbench, "tests.widl", 2);
  await shows(sentence(workbench), /^Dear Ana, 1 bill\.$/);
  await field(workbench, "name").fill("Bo");
  await workbench.webview.getByRole("button", { name: "Save as expect" }).click();
  await shows(workbench.webview.locator("#inputs"), /The file expects this sentence/);
  await openLeft(workbench, "tests.widl", 3);
  assert.match(await workbench.saved("tests.widl"), /\nexpect \$due\.due\[name: "Bo", count: 1, note: null\] says "Dear Bo, 1 bill\."\n$/);
  await workbench.command("WIDL: Sample Sentences");
  await shows(lines(workbench), /^Dear Bo, 1 bill\.\n/);
});

test("renaming an input reaches a file that is closed", async (workbench) => {
  await workbench.command("View: Revert and Close Editor");
  await workbench.command("View: Close All Editors");
  await workbench.open("due.widl", 1, 20);
  await workbench.page.keyboard.press("F2");
  await workbench.page.locator(".rename-box input").fill("bills");
  await workbench.page.keyboard.press("Enter");
  await eventually(() => assert.match(workbench.read("tests.widl"), /due\[bills: 1, note/));
});

test("the walkthrough's template has a preview, and its test holds", async (workbench) => {
  await workbench.command("WIDL: New Template");
  await shows(lines(workbench), /⇒ Dear Ana, your tea and milk are on their way\./);
  await shows(workbench.editor.locator(".codelens-decoration"), /✓ holds/);
});
