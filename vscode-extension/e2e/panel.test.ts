import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import type { Locator } from "playwright-core";
import { eventually, Workbench } from "./harness";

const files = {
  "main.widl": `import "places.widl"
news = the or(rain -> 0.9, snow -> 0.1) fell $places.place
markup = "<b>" bold "</b>"
`,
  "places.widl": "# Where things happen.\nplace = in or(town -> 0.8, wales -> 0.2)\n",
  // With no model, the ranks follow from the weights above.
  "widl.toml": "models = []\n",
};
const ranked = ["the rain fell in town", "the rain fell in wales", "the snow fell in town", "the snow fell in wales"];

let code: Workbench;
const find = (selector: string) => code.webview.locator(selector);
const sentences = () => find("[role=row] .text");
const press = async (...keys: string[]) => {
  for (const key of keys) await code.page.keyboard.press(key);
};

function shows(locator: Locator, texts: string[]): Promise<void> {
  return eventually(async () => assert.deepEqual(await locator.allTextContents(), texts));
}

// VS Code polls a webview's focus, so it may make the panel the active editor just after a jump, which hides the position.
async function hasSelected(file: string, position: string): Promise<void> {
  await code.page.locator(`.editor-instance > .monaco-editor[data-uri$="/${file}"]`).waitFor();
  await eventually(async () => {
    await code.page.locator(".tab", { hasText: file }).click();
    await code.page.locator(".statusbar-item", { hasText: position }).waitFor({ timeout: 2000 });
  });
}

async function selectFirstSentence(): Promise<void> {
  await code.webviewFocusPolled();
  await find("[role=row] .rank").first().click();
  await code.page.locator(".editor-group-container.active .tab", { hasText: "WIDL Preview" }).waitFor();
}

/** Each test starts with the cursor at the end of `news`, and the panel showing it. */
function panelTest(name: string, body: () => Promise<void>): void {
  test(name, () =>
    code.watch(name, async () => {
      await code.page.locator(".editor-instance > .monaco-editor .view-lines").first().click();
      await code.open("main.widl", 2, 99);
      await shows(sentences(), ranked);
      await selectFirstSentence();
      await hasSelected("main.widl", "Ln 2, Col 59");
      await body();
    }));
}

before(async () => {
  code = await Workbench.start({ files, settings: { "editor.quickSuggestions": { other: "off" }, "editor.autoClosingBrackets": "never" } });
  await code.open("main.widl", 2, 1);
  await code.command("WIDL: Open Preview to the Side");
  await code.watch("the panel opens", () => sentences().first().waitFor());
});
after(() => code.close());

panelTest("the panel ranks the sentences, and lights the selected one's path", async () => {
  await shows(find("#mark"), ["✓ proved best"]);
  await shows(find(".share"), ["100%", "25%", "11%", "3%"]);
  await shows(find(".atom.taken text"), ["the", "rain", "fell", "in", "town"]);
  await sentences().nth(3).click();
  await shows(find(".atom.taken text"), ["the", "snow", "fell", "in", "wales"]);
  await shows(find("#features .total td").nth(2), ["−1.699"]);
  assert.equal(await find("[role=row]").first().evaluate((row) => getComputedStyle(row).display), "grid");
  await code.webview.getByRole("button", { name: "More samples" }).click();
  await eventually(async () => assert.equal(await find("#samples li").count(), 10));
});

panelTest("the panel follows the typing, and keeps its list while the text is broken", async () => {
  const today = ranked.map((text) => `${text} today`);
  await code.page.keyboard.type(" today");
  await shows(sentences(), today);
  await code.page.keyboard.type(" )");
  await shows(find("#mark"), ["⚠ out of date"]);
  await find("#problem").getByText("error on line 2").waitFor();
  await shows(sentences(), today);
  await press(...Array<string>(" today )".length).fill("Backspace"));
  await shows(sentences(), ranked);
  await shows(find("#mark"), ["✓ proved best"]);
});

panelTest("the panel follows a selection", async () => {
  await press(...Array<string>("$places.place".length).fill("Shift+ArrowLeft"));
  await shows(sentences(), ["in town", "in wales"]);
  await shows(find("h1"), ["selection in news"]);
});

panelTest("a click on a word goes to its source, and leaves the panel as it was", async () => {
  await sentences().getByRole("link", { name: "rain" }).click();
  await hasSelected("main.widl", "Ln 2, Col 19 (4 selected)");
  await find(".railroad").getByRole("link", { name: "wales" }).click();
  await hasSelected("places.widl", "Ln 2, Col 33 (5 selected)");
  await sentences().getByRole("link", { name: "fell" }).click();
  await hasSelected("main.widl", "Ln 2, Col 45 (4 selected)");
  await shows(sentences(), ranked);
});

panelTest("why-not names the failing word, or compares with the best", async () => {
  await code.command("WIDL: Why Not This Sentence?");
  await find(".question input:focus").waitFor();
  await code.page.keyboard.type("the hail fell in town\n");
  await shows(find("#answer mark"), ["hail"]);
  await shows(find("#answer button"), ["rain", "snow"]);
  await find("#answer button").getByText("snow").click();
  await shows(find("#answer strong"), ["The weights in the expression favour the rain fell … over the snow fell …."]);
  assert.equal(await find("#numbers table").isVisible(), false);
  await find("#numbers summary").click();
  await shows(find("#numbers .total td"), ["−1.097", "−0.143", "−0.954"]);
});

panelTest("the keyboard selects, copies and jumps", async () => {
  await selectFirstSentence();
  await press("ArrowDown");
  await shows(find("[aria-selected=true]:focus .text"), ["the rain fell in wales"]);
  await press("ArrowRight", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowRight", "ArrowRight", "Enter");
  await eventually(async () => assert.equal(await code.page.evaluate(() => navigator.clipboard.readText()), "the rain fell in wales"));
  // Past "Copy all" and the diagram's heading.
  await press("Tab", "Tab", "Tab", "ArrowRight", "ArrowRight");
  await shows(find(".atom:focus text"), ["snow"]);
  await press("Enter");
  await hasSelected("main.widl", "Ln 2, Col 32 (4 selected)");
});

panelTest("words that look like markup stay text", async () => {
  await press("ArrowDown");
  await shows(sentences(), ["<b> bold </b>"]);
  await shows(find(".atom text"), ["<b>", "bold", "</b>"]);
  await shows(find("#samples li").first(), ["<b> bold </b>"]);
  await find(".question input").fill("<b> <i>x</i>");
  await press("Enter");
  await shows(find("#answer mark"), ["<i>x</i>"]);
  assert.equal(await find("b, i").count(), 0);
});
