import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import type { Locator } from "playwright-core";
import { eventually, Workbench, type Options } from "./harness";

/** Starts one workbench for a file's tests, and gives the function that declares each of them. */
export function testsIn(options: Options): (name: string, body: (workbench: Workbench) => Promise<void>) => void {
  let started: Workbench | undefined;
  before(async () => {
    started = await Workbench.start(options);
  });
  after(() => started?.close());
  return (name, body) => {
    test(name, () => {
      const workbench = started;
      assert(workbench);
      return workbench.watch(name, () => body(workbench));
    });
  };
}

/** The editor draws spaces as no-break spaces. */
export async function textsOf(elements: Locator): Promise<string[]> {
  return (await elements.allInnerTexts()).map((text) => text.replace(/[\s\u200c]+/g, " ").trim());
}

export const lines = (workbench: Workbench): Locator => workbench.editor.locator(".view-line");

/** A model of single words, given their log10 probabilities. */
export function unigrams(words: Record<string, number>): string {
  const rows = Object.entries({ "<s>": -99, "</s>": -1, ...words }).map(([word, log10]) => `${log10}\t${word}\n`);
  return `\\data\\\nngram 1=${rows.length}\n\n\\1-grams:\n${rows.join("")}\n\\end\\\n`;
}

/** Waits until the texts of the elements, one to a line, match. */
export async function shows(elements: Locator, pattern: RegExp): Promise<void> {
  await eventually(async () => assert.match((await textsOf(elements)).join("\n"), pattern));
}

export const suggestions = (workbench: Workbench): Locator => workbench.editor.locator(".suggest-widget.visible .monaco-list-row .label-name");

/** VS Code drops a letter's suggestions if those for the letter before come late, so the last is typed until they show. */
export async function typeForSuggestions(workbench: Workbench, text: string, first: RegExp): Promise<void> {
  await workbench.type(text);
  await eventually(async () => {
    await workbench.page.keyboard.press("Backspace");
    await workbench.type(text.slice(-1));
    await suggestions(workbench).first().waitFor({ timeout: 2000 });
  });
  await shows(suggestions(workbench), first);
}

/** Opens a file in the left group, whichever is active. */
export async function openLeft(workbench: Workbench, file: string, line: number, column = 1): Promise<void> {
  await workbench.command("View: Focus First Editor Group");
  await workbench.open(file, line, column);
}
