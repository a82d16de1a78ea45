import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { eventually, type Workbench } from "./harness";
import { shows, testsIn, textsOf } from "./suite";

const long = "after the long and bitter winter of that year the people of the northern villages came down to the market in the valley to sell what little they had left and to buy seed for the";
const marked = String.raw`*a* <b>c</b> [d](e) www.f.org g@h.org $(add) &amp; \ ${"`i`"}`;

const test = testsIn({
  files: {
    ".vscode/settings.json": "{}",
    "short.widl": "weather = the or(rain, storm, snow) or(fell, came)\nnext = right under it\n",
    "long.widl": `story = ${long} or(spring, summer, autumn) or(sowing, planting)\n`,
    "marked.widl": `x = ${JSON.stringify(marked)} or(one, two)\n`,
  },
});

const list = (workbench: Workbench) => workbench.editor.locator(".review-widget");
const items = (workbench: Workbench) => list(workbench).locator(".comment-body li");

/** Waits until five items stand one under another, between two lines of the file. */
async function standsBetween(workbench: Workbench, above: string, below: string): Promise<void> {
  const line = (text: string) => workbench.editor.locator(".view-line", { hasText: text });
  await eventually(async () => {
    const rows = [line(above), ...(await items(workbench).all()), line(below)];
    assert.equal(rows.length, 7);
    let bottom = 0;
    for (const row of rows) {
      const box = await row.boundingBox({ timeout: 1000 });
      assert(box && box.y >= bottom - 1);
      bottom = box.y + box.height;
    }
  });
}

test("the code action lists the top five under a one-line expression, with no edit", async (workbench) => {
  await workbench.open("short.widl", 1, 12);
  await workbench.codeAction("Show top realizations");
  await shows(items(workbench), /^the \w+ \w+ \(100%\)(\nthe \w+ \w+ \([\d.]+%\)){4}$/);
  await standsBetween(workbench, "weather", "next");
  assert.equal(await workbench.page.locator(".tab.dirty").count(), 0);
  assert.equal(await workbench.page.locator(".part.panel").isVisible(), false);
});

test("the list follows typing, and can be hidden", async (workbench) => {
  const { keyboard } = workbench.page;
  await keyboard.press("End");
  await keyboard.type(" down\nbetween = two lines");
  await standsBetween(workbench, "weather", "between");
  await keyboard.press("Control+Home");
  await keyboard.press("Control+Shift+Enter");
  await keyboard.type("first = a new line");
  await shows(items(workbench), /^(the \w+ \w+ down \(.*\)\n?){5}$/);
  await standsBetween(workbench, "weather", "between");
  await list(workbench).getByLabel("Hide This List").click();
  await list(workbench).waitFor({ state: "detached" });
  await shows(workbench.editor.locator(".view-line"), /⇒ the \w+ \w+ down/);
});

test("a collapsed list can be shown again", async (workbench) => {
  await workbench.open("short.widl", 2, 1);
  await workbench.command("WIDL: Realize: Show Top Realizations");
  await shows(list(workbench), /% = how likely, beside the best/);
  await list(workbench).locator(".expand-review-action").click();
  await shows(workbench.editor.locator(".view-line"), /⇒ the \w+ \w+ down/);
  await workbench.open("short.widl", 2, 1);
  await workbench.codeAction("Show top realizations");
  await standsBetween(workbench, "weather", "between");
});

test("a selection gets a list of its own, which closes alone", async (workbench) => {
  await workbench.open("short.widl", 2, 11);
  for (let left = "the or(rain, storm, snow)".length; left > 0; left--) await workbench.page.keyboard.press("Shift+ArrowRight");
  await workbench.command("WIDL: Realize: Show Top Realizations");
  const part = list(workbench).filter({ hasText: "The selected part" });
  await shows(part.locator(".comment-body li"), /^(the \w+ \(.*\)\n?){3}$/);
  await part.getByLabel("Hide This List").click();
  await part.waitFor({ state: "detached" });
  await workbench.open("short.widl", 2, 99);
  await workbench.page.keyboard.type(" again");
  await shows(items(workbench), /^(the \w+ \w+ down again \(.*\)\n?){5}$/);
});

test("the lens shows a list too, and long sentences are whole", async (workbench) => {
  await workbench.open("long.widl");
  await workbench.editor.locator(".codelens-decoration a").click();
  await shows(items(workbench), new RegExp(`^(${long} \\w+ \\w+ \\(.*\\)\n?){5}$`));
  await eventually(async () => {
    const [editor, frame, last] = await Promise.all([workbench.editor, list(workbench), items(workbench).last()].map((part) => part.boundingBox()));
    assert(editor && frame && last);
    assert(last.x + last.width <= editor.x + editor.width && last.y + last.height <= frame.y + frame.height);
    assert(await items(workbench).last().evaluate((item) => item.scrollWidth <= item.clientWidth));
  });
});

test("words that look like markup stay text", async (workbench) => {
  await workbench.open("marked.widl");
  await workbench.command("WIDL: Realize: Show Top Realizations");
  await eventually(async () => assert.equal((await textsOf(items(workbench)))[0], `${marked} one (100%)`));
  assert.equal(await items(workbench).locator("*").count(), 0);
});

test("a setting turns the list into inlay hints", async (workbench) => {
  fs.writeFileSync(path.join(workbench.workspace, ".vscode/settings.json"), '{"widl.topHints": true}');
  await list(workbench).waitFor({ state: "detached" });
  await shows(workbench.editor.locator(".view-line"), /1\. .* one \(100%\)/);
});
