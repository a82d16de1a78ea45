import assert from "node:assert/strict";
import { test } from "node:test";
import { withoutLinks } from "../src/errors";
import { listMarkdown } from "../src/listText";
import { describeStatus, type Status } from "../src/statusText";

test("a list has a text to a line, and its caveat is explained", () => {
  const lines = [
    { label: "1. *a* <b> (100%)", tooltip: "unused" },
    { label: "2. 3. [c](d) (5%)", tooltip: "unused" },
    { label: "(cannot realize)", tooltip: "no\n# model" },
  ];
  const expected = String.raw`1. \*a\* \<b\> \(100\%\)
2. 3\. \[c\]\(d\) \(5\%\)

\(cannot realize\) no \# model`;
  assert.equal(listMarkdown(lines), expected);
});

test("a quoted link is no link in a notification", () => {
  assert.doesNotMatch(withoutLinks("cannot find [a](command:b) or [c](https://d)"), /\]\(/);
});

const builtin = { name: "builtin", uri: null, weight: 1, kind: "ngram" as const, order: 3 };
const status = (changes: Partial<Status>, trusted = true) =>
  describeStatus({ state: "ready", message: null, config: null, models: [builtin], ...changes }, trusted);

test("the status names every model", () => {
  const news = { name: "$(news).arpa", uri: "file:///news.arpa", weight: 0.5, kind: null, order: null };
  assert.deepEqual(status({ state: "loading", config: "file:///widl.toml", models: [builtin, news] }), {
    text: "$(sync~spin) WIDL: built-in English + \\$(news).arpa",
    tooltip: "built-in English: 3-gram, weight 1\n$(news).arpa: loading, weight 0.5\nClick to open widl.toml.",
  });
  assert.match(status({ models: [{ ...news, kind: "coherence" }] }).tooltip, /arpa: coherence, weight/);
  assert.equal(status({ models: [] }).text, "WIDL: no model");
});

test("the status says why a model is not in use", () => {
  assert.equal(status({ state: "broken", message: "no such file" }).tooltip, "no such file");
  assert.match(status({}, false).tooltip, /Restricted Mode/);
});
