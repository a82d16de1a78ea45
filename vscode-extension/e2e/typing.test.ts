import assert from "node:assert/strict";
import { eventually, type Workbench } from "./harness";
import { lines, shows, suggestions, testsIn, textsOf, typeForSuggestions } from "./suite";

const test = testsIn({
  files: {
    "snippet.widl": "ready = or(yes, no)\n",
    "layout.widl": "ready = or(yes, no)\n",
    "extract.widl": "# widl:ignore rounded-sum\nx = the or(rain -> 0.5, snow -> 0.49) fell\n",
    "lock.widl": "x = interleave(the rain, fell down)\n",
    "broken.widl": "x  = or(rain,\n",
    "alike.widl": "x = ×(the r\u0430in)\n",
  },
});

async function openAtEnd(workbench: Workbench, file: string): Promise<void> {
  await workbench.open(file, 2);
  await shows(lines(workbench), /⇒/);
}

test("Tab moves on in a snippet, and plain words bring none", async (workbench) => {
  const { keyboard } = workbench.page;
  await openAtEnd(workbench, "snippet.widl");
  await typeForSuggestions(workbench, "x = or-w", /^or-weighted$/);
  await keyboard.press("Tab");
  // A known word, and the start of longer ones.
  for (const field of ["here it is", "0.6", "the shipm", "0.4"]) {
    await workbench.type(field);
    await workbench.page.waitForTimeout(300);
    await keyboard.press("Tab");
  }
  await workbench.type("\ny = it is");
  await workbench.page.waitForTimeout(300);
  assert.equal(await suggestions(workbench).count(), 0);
  await typeForSuggestions(workbench, " interl", /^interleave\(…\)/);
  await keyboard.press("Escape");
  await typeForSuggestions(workbench, "\nexpe", /^expect$/m);
  await keyboard.press("Escape");
  assert.match(await workbench.saved("snippet.widl"), /^x = or\(here it is -> 0\.6, the shipm -> 0\.4\)$/m);
});

test("the manual's layout comes out as typed", async (workbench) => {
  await openAtEnd(workbench, "layout.widl");
  // The server tidies each line, so the next waits for it. A tidy file has as many closing brackets as opening ones.
  for (const part of ["x = interleave(\nlock(the rain),\nor(\nfell,\ncame,\n)", ",\n)", "\na =\nthe rain\nb =\nor(\nyes,\nno,\n)"]) {
    await workbench.type(part);
    await eventually(async () => {
      const text = (await textsOf(lines(workbench))).join("\n").replace("(out of date)", "");
      assert.equal(text.split(")").length, text.split("(").length);
    });
  }
  await workbench.type("\n");
  await shows(workbench.page.locator(".statusbar"), /Ln 16, Col 1\b/);
  await workbench.type("c = done");
  const typed = "x = interleave(\n  lock(the rain),\n  or(\n    fell,\n    came,\n  ),\n)\na =\n  the rain\nb =\n  or(\n    yes,\n    no,\n  )\nc = done";
  assert.equal(await workbench.saved("layout.widl"), `ready = or(yes, no)\n${typed}`);
});

test("Extract takes its widl:ignore along, and asks for a name", async (workbench) => {
  await workbench.open("extract.widl", 2, 10);
  await workbench.codeAction("Extract to");
  await workbench.page.locator(".rename-box input:focus").fill("_weather");
  await workbench.page.keyboard.press("Enter");
  await shows(lines(workbench), /\$_weather/);
  assert.equal(await workbench.saved("extract.widl"), "x = the $_weather fell\n# widl:ignore rounded-sum\n_weather = or(rain -> 0.5, snow -> 0.49)\n");
});

test("Wrap in lock leaves a selected comma out", async (workbench) => {
  await eventually(async () => {
    await workbench.open("lock.widl", 1, 16);
    for (let left = "the rain,".length; left > 0; left--) await workbench.page.keyboard.press("Shift+ArrowRight");
    await workbench.page.keyboard.press("Control+.");
    const row = workbench.page.locator(".action-widget .monaco-list-row", { hasText: "Wrap in" });
    await row.hover({ force: true, timeout: 3000 });
    await row.click();
  });
  await shows(lines(workbench), /interleave\(lock\(the rain\), fell down\)/);
});

test("Format says why it did nothing", async (workbench) => {
  await workbench.open("broken.widl");
  await workbench.editor.locator(".squiggly-error").first().waitFor();
  await workbench.command("Format Document");
  await shows(workbench.page.locator(".notification-toast"), /Not formatted: line 1 has a syntax error/);
});

test("a look-alike letter is marked, and the language's own signs are not", async (workbench) => {
  await workbench.open("alike.widl");
  await eventually(async () => assert.equal(await workbench.editor.locator(".unicode-highlight").count(), 1));
});
