import assert from "node:assert/strict";
import { eventually, type Workbench } from "./harness";
import { lines, shows, testsIn, textsOf } from "./suite";

const long = "after the long and bitter winter the people of the northern villages";

const test = testsIn({
  files: {
    "colours.widl": '# note\nx = tea or coffee lock("quoted")\n',
    "notes.md": "```widl\nx = tea lock(a b)\n```\n",
    "slip.widl": "drink = or(tea -> 0,65, coffee -> 0.35)\n",
    "hover.widl": "order = interleave(one, two, three)\nbroken = or(tea, coffee) $absent\n",
    "preview.widl": `long = ${long} or(walked, rode)\nshort = thank or(you, yew)\n`,
    "forest.widl": Array.from({ length: 60 }, (_, i) => `n${i} = or(on $n${i + 1}, and $n${i + 2})\n`).join("") + "n60 = here\nn61 = today\n",
    "places.widl": "border = or(the border, the frontier)\n",
    "report.widl": 'import "places.widl"\nreport = near $places.border\n',
    "checks.widl": 'x = or(tea, coffee)\nexpect $x accepts "tea"\nexpect $x rejects "coffee"\n',
  },
  // Leaves the colours to the grammar.
  settings: { "[widl]": { "editor.semanticHighlighting.enabled": false }, "terminal.integrated.gpuAcceleration": "off" },
});

function colourOf(workbench: Workbench, word: string): Promise<string> {
  return lines(workbench).getByText(word).first().evaluate((element) => getComputedStyle(element).color);
}

test("the grammar colours a file, and a fence in Markdown", async (workbench) => {
  await workbench.open("colours.widl");
  await eventually(async () => {
    const colours = await Promise.all(["note", "tea or coffee", "lock", "quoted"].map((word) => colourOf(workbench, word)));
    assert.equal(new Set(colours).size, 4);
  });
  const operator = await colourOf(workbench, "lock");
  await workbench.open("notes.md");
  await eventually(async () => assert.equal(await colourOf(workbench, "lock"), operator));
});

test("a slip has a squiggle, and its quick fix mends it", async (workbench) => {
  await workbench.open("slip.widl", 1, 20);
  const squiggles = workbench.editor.locator(".squiggly-error");
  await squiggles.first().waitFor();
  await workbench.codeAction("Use decimal points");
  await shows(lines(workbench), /tea -> 0\.65, coffee/);
  await squiggles.first().waitFor({ state: "detached" });
});

test("a hover explains an operator and its figures, even beside an error", async (workbench) => {
  await workbench.open("hover.widl", 1, 12);
  await shows(lines(workbench), /⇒/);
  const hover = workbench.page.locator(".monaco-hover");
  await eventually(async () => {
    await workbench.page.keyboard.press("Escape");
    await workbench.command("Show or Focus Hover");
    await hover.getByText("as likely as the best").waitFor({ timeout: 2000 });
  });
  await shows(hover, /Uses all of its arguments, in any order.* size: 6 derivations \(ways to choose.* width: 3 \(parts that/);
  assert.match(await hover.locator("td").nth(1).innerText(), /^\u2003/);
  await workbench.page.keyboard.press("Escape");
  await workbench.open("hover.widl", 2, 11);
  await workbench.command("Show or Focus Hover");
  await shows(hover, /Picks one of its 2 choices/);
  await workbench.page.keyboard.press("Escape");
});

test("a preview is whole, and changes on typing", async (workbench) => {
  await workbench.open("preview.widl", 2, 27);
  await shows(lines(workbench), new RegExp(`⇒ ${long} (walked|rode)$`, "m"));
  await shows(lines(workbench), /⇒ thank you$/m);
  await workbench.page.keyboard.type(" very or(many, much)");
  await shows(lines(workbench), /⇒ thank you very much$/m);
  await workbench.page.keyboard.type(" ]");
  await shows(lines(workbench), /⇒ \(out of date\) thank you very much$/m);
});

test("a forest too large to expand has a preview", async (workbench) => {
  await workbench.open("forest.widl");
  await shows(lines(workbench), /^n0 = .*\s+⇒ (on|and) /m);
});

test("a rename reaches a file that is not open", async (workbench) => {
  await workbench.open("places.widl", 1, 2);
  await shows(lines(workbench), /⇒/);
  await workbench.page.keyboard.press("F2");
  await workbench.page.locator(".rename-box input").fill("edge");
  await workbench.page.keyboard.press("Enter");
  await eventually(() => {
    assert.match(workbench.read("places.widl"), /^edge = /);
    assert.match(workbench.read("report.widl"), /near \$places\.edge\n/);
  });
});

test("an untitled buffer is served", async (workbench) => {
  await workbench.command("File: New Untitled Text File");
  await workbench.command("Change Language Mode");
  await workbench.page.keyboard.type("widl");
  await workbench.page.locator(".quick-input-widget .monaco-list-row", { hasText: "WIDL" }).first().click();
  await workbench.type("thank or(you, zebra)");
  await shows(lines(workbench), /⇒ thank you/);
  await workbench.command("View: Revert and Close Editor");
});

test("an example can be sampled", async (workbench) => {
  await workbench.command("WIDL: New Example");
  await shows(lines(workbench), /⇒ your \w+ will \w+ on monday/);
  // The cursor starts in the expression. A click there could miss, since a late lens moves the line down.
  await shows(workbench.page.locator(".statusbar"), /WIDL: built-in English \+ syntax/);
  await shows(workbench.page.locator(".statusbar"), /Ln 6, Col 1\b/);
  await workbench.command("WIDL: Sample Sentences");
  await eventually(async () => {
    const samples = (await textsOf(lines(workbench))).filter(Boolean);
    assert.equal(samples.length, 20);
    for (const sample of samples) assert.match(sample, /\b(on|in) monday\b/);
  });
  await workbench.command("View: Revert and Close Editor");
  await shows(lines(workbench), /delivery = /);
  await workbench.command("View: Revert and Close Editor");
});

test("the Testing view runs the expectations of a file that is not open", async (workbench) => {
  await workbench.command("Testing: Focus on Test Explorer View");
  const view = workbench.page.locator(".test-explorer");
  await view.getByText("checks.widl").click();
  await view.getByText('$x accepts "tea"').waitFor();
  await workbench.command("Test: Run All Tests");
  const row = (text: string) => view.locator(".monaco-list-row", { hasText: text });
  await row('accepts "tea"').locator(".codicon-testing-passed-icon").waitFor();
  await row('rejects "coffee"').locator(".codicon-testing-failed-icon").waitFor();
  await workbench.command("Test: Show Output");
  await shows(workbench.page.locator(".part.panel .xterm-rows"), /✓ checks\.widl:2: \$x accepts "tea".*✗ checks\.widl:3/s);
});
