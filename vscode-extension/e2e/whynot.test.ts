import assert from "node:assert/strict";
import { eventually, type Workbench } from "./harness";
import { lines, openLeft, shows, testsIn } from "./suite";

const test = testsIn({
  files: {
    "order.widl": `# When it comes.
delivery = your or(parcel, order) will or(arrive, come) on monday

expect $delivery best "your parcel will come on monday"
`,
    "food.widl": "meal = you $_may eat $_food\n_may = or(may, might)\n_food = or(chicken, fish)\n",
    "hello.widl": 'hello[name: "Ana"] = hello $name\n',
    "short.widl": "short = thank you or(eps, very much)\n",
    "short.widl.toml": "[search]\nmax-words = 3\n",
  },
  settings: { "editor.autoClosingBrackets": "never" },
});

const answer = (workbench: Workbench) => workbench.webview.locator("#answer");

async function ask(workbench: Workbench, sentence: string): Promise<void> {
  await workbench.command("WIDL: Why Not This Sentence?");
  await workbench.webview.locator(".question input:focus").fill(sentence);
  await workbench.page.keyboard.press("Enter");
}

test("a sentence may be typed as prose, with the cursor on a comment", async (workbench) => {
  await workbench.open("order.widl", 1, 4);
  await ask(workbench, "Your order will come on Monday.");
  await shows(answer(workbench), /It is the best of \$delivery.*Read as the expression spells it/);
  await ask(workbench, "Your order will fly on Monday.");
  await shows(answer(workbench).locator("mark"), /^fly$/);
  await answer(workbench).getByRole("button", { name: "arrive" }).click();
  await shows(answer(workbench), /^The language model prefers .*come.* over .*arrive/);
});

test("Make this the best changes a weight from the panel", async (workbench) => {
  await workbench.webview.getByRole("button", { name: "Make this the best" }).click();
  await shows(answer(workbench), /It is the best of \$delivery/);
  await openLeft(workbench, "order.widl", 2);
  await shows(lines(workbench), /your or\(parcel, order\) will or\(arrive -> 0\.\d+, come -> 0\.\d+\)/);
});

test("an expect line asks about its own expression, and has the fix", async (workbench) => {
  await openLeft(workbench, "food.widl", 2);
  await shows(workbench.webview.locator("h1"), /^_may$/);
  await openLeft(workbench, "order.widl", 4, 3);
  await workbench.command("WIDL: Why Not This Sentence?");
  await shows(answer(workbench), /In \$delivery it is \S+ as likely as the best/);
  assert.equal(await workbench.webview.locator(".question input").inputValue(), "your parcel will come on monday");
  await openLeft(workbench, "order.widl", 4, 3);
  await shows(workbench.editor.locator(".codelens-decoration"), /Make this the best/);
  await workbench.codeAction("Make this the best");
  await shows(workbench.editor.locator(".codelens-decoration"), /✓ holds/);
  await workbench.saved("order.widl");
});

test("max-words is named as the reason", async (workbench) => {
  await openLeft(workbench, "short.widl", 1);
  await ask(workbench, "Thank you very much.");
  await shows(answer(workbench), /the text has 4 words, and max-words is 3/);
});

test("the panel names the declaration that is broken", async (workbench) => {
  await openLeft(workbench, "food.widl", 2);
  await shows(workbench.webview.locator("h1"), /^_may$/);
  workbench.write("food.widl", workbench.read("food.widl").replace("fish)", "fish"));
  await shows(lines(workbench), /chicken, fish(?!\))/);
  await workbench.page.keyboard.press("ArrowDown");
  await shows(workbench.webview.locator("header"), /^_food .*_food.? has an error on line 3/);
  await workbench.page.keyboard.press("Control+Home");
  await shows(workbench.webview.locator("header"), /^meal .*meal.? uses .?_food.?, which has an error on line 3/);
});

test("the panel, its question, its values and the lists outlast a reload", async (workbench) => {
  await openLeft(workbench, "hello.widl", 1);
  await workbench.webview.getByLabel("name", { exact: true }).fill("Bo");
  await shows(workbench.webview.locator("[role=row] .text"), /^Hello Bo$/);
  await openLeft(workbench, "order.widl", 2);
  await workbench.command("WIDL: Realize: Show Top Realizations");
  await ask(workbench, "your order will arrive on monday");
  await shows(answer(workbench), /In \$delivery/);
  await openLeft(workbench, "order.widl", 2);
  await workbench.reload();
  await shows(answer(workbench), /In \$delivery/);
  await eventually(async () => assert.equal(await workbench.webview.locator(".question input").inputValue(), "your order will arrive on monday"));
  await shows(workbench.page.locator(".comment-body li"), /^your parcel will come on monday \(100%\)/);
  await openLeft(workbench, "hello.widl", 1);
  await shows(workbench.webview.locator("[role=row] .text"), /^Hello Bo$/);
});
