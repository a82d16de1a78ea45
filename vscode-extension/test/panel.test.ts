import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as settle } from "node:timers/promises";
import { isEmpty, shiftRange } from "../src/panel/locations";
import { parseViewMessage, type Inputs } from "../src/panel/messages";
import { page } from "../src/panel/page";
import { Preview } from "../src/panel/preview";
import type { InputField, Range, Realizations } from "../src/panel/protocol";
import { at, tree } from "./panelTrees";

const { uri } = at(0, 0);
const imported = at(3, 1, 5, "file:///library.widl");

function ranking(text: string, final = true): Realizations {
  const { range } = at(1, 0, 20);
  const realizations = [{ text, score: 0, features: [], traced: true, atoms: [{ text, node: "0", location: imported }] }];
  return { name: "x", declarationRange: range, range, fragment: false, metrics: null, optimal: final, gap: 0, final, realizations };
}

/** A preview of a file whose one expression is on line 1. The test answers its searches. */
function setUp() {
  interface Params {
    range: Range;
    quick?: boolean;
    k?: number;
    text?: string;
    count?: number;
    inputs?: Inputs;
  }
  const searches: { params: Params; signal: AbortSignal; resolve: (answer: unknown) => void; reject: (error: Error) => void }[] = [];
  const file = { line: 1, inputs: [] as InputField[] };
  const answer = (method: string, params: Params, signal: AbortSignal): unknown => {
    if (method === "widl/realizations") return new Promise((resolve, reject) => searches.push({ params, signal, resolve, reject }));
    if (method === "widl/subject") {
      const guessed = params.range.start.line !== file.line;
      return file.line < 0 ? null : { location: guessed || isEmpty(params.range) ? at(file.line, 0) : { uri, range: params.range }, name: "x", sentence: null, guessed, inputs: file.inputs };
    }
    if (method === "widl/structure") return params.range.start.line === file.line ? { name: "x", root: tree("rain") } : null;
    if (method === "widl/samples") return { samples: Array<string>(params.count ?? 0).fill("rain") };
    return method === "widl/explain" ? { text: params.text } : { state: "ready" };
  };
  const request = <R>(method: string, params: object, signal: AbortSignal) => Promise.resolve(answer(method, params as Params, signal) as R);
  const preview = new Preview(request, () => undefined);
  const next = async () => {
    await settle();
    return searches.shift() ?? assert.fail("no search was asked for");
  };
  const reply = async (value: Realizations) => {
    const search = await next();
    search.resolve(value);
    await settle();
    return search.params;
  };
  const open = async () => {
    void preview.follow(at(1, 3));
    await reply(ranking("rain"));
  };
  return { preview, searches, file, next, reply, open, best: () => preview.state.result.value?.ranking.realizations[0]?.text };
}

test("shows a quick answer, then the proved one", async () => {
  const { preview, reply, best } = setUp();
  void preview.follow(at(1, 3));
  assert.equal((await reply(ranking("rough", false))).quick, true);
  assert.deepEqual([best(), preview.state.activity], ["rough", "searching"]);
  assert.equal((await reply(ranking("proved"))).quick, false);
  assert.deepEqual([best(), preview.state.activity], ["proved", "idle"]);
});

test("asks nothing while the cursor moves within the declaration, but follows a selection", async () => {
  const { preview, open, reply, searches } = setUp();
  await open();
  void preview.follow(at(1, 9));
  await settle();
  assert.equal(searches.length, 0);
  void preview.follow(at(1, 9, 12));
  assert.deepEqual((await reply(ranking("part"))).range, at(1, 9, 12).range);
});

test("an edit cancels the search, whose late answer is dropped", async () => {
  const { preview, next, reply, best } = setUp();
  void preview.follow(at(1, 3));
  const stale = await next();
  preview.edited(uri, [{ range: at(1, 3).range, text: "s" }]);
  assert.ok(stale.signal.aborted);
  void preview.follow(at(1, 4));
  await reply(ranking("new"));
  stale.resolve(ranking("old"));
  await settle();
  assert.deepEqual([best(), preview.state.result.error], ["new", null]);
});

test("keeps the last result beside an error, until the error is mended", async () => {
  const { preview, open, next, reply, best } = setUp();
  await open();
  void preview.refresh();
  (await next()).reject(new Error("missing `)`"));
  await settle();
  assert.deepEqual([best(), preview.state.result.error], ["rain", "missing `)`"]);
  void preview.follow(at(1, 3));
  await reply(ranking("snow"));
  assert.deepEqual([best(), preview.state.result.error], ["snow", null]);
});

test("a wrong value is told apart from a broken file, and keeps the last result", async () => {
  const { preview, open, next, reply, best, file } = setUp();
  file.inputs = [{ name: "count", type: "number", optional: false, example: "3", value: null }];
  await open();
  void preview.setInput("count", "x");
  (await next()).reject(Object.assign(new Error("not a number"), { data: { parameter: "inputs" } }));
  await settle();
  assert.deepEqual([best(), preview.state.inputError, preview.state.result.error], ["rain", "not a number", null]);
  void preview.setInput("count", "1");
  assert.deepEqual((await reply(ranking("snow"))).inputs, { count: "1" });
  assert.deepEqual([best(), preview.state.inputError], ["snow", null]);
});

test("a refresh does not step back to a quick answer", async () => {
  const { preview, open, reply } = setUp();
  await open();
  void preview.refresh();
  assert.equal((await reply(ranking("rain"))).quick, false);
});

test("stays live while the typing is on no expression, and clears once the expression is gone", async () => {
  const { preview, open, reply, best, file } = setUp();
  await open();
  preview.edited(uri, [{ range: at(0, 0).range, text: "\n\n" }]);
  file.line = 3;
  void preview.follow(at(0, 0));
  assert.deepEqual((await reply(ranking("moved"))).range, at(3, 0).range);
  assert.equal(best(), "moved");
  file.line = -1;
  await preview.refresh();
  assert.equal(preview.state.result.value, null);
});

test("asks for more sentences, and offers more only while the list is full", async () => {
  const { preview, reply } = setUp();
  const one = ranking("rain");
  const five = { ...one, realizations: Array.from({ length: 5 }, () => one.realizations).flat() };
  void preview.follow(at(1, 3));
  await reply(five);
  const offered = () => preview.state.result.value?.more;
  assert.equal(offered(), true);
  void preview.moreSentences();
  assert.equal((await reply(five)).k, 10);
  assert.equal(offered(), false);
});

test("gives more samples, and explains until the question is cleared", async () => {
  const { preview, open } = setUp();
  await open();
  await preview.moreSamples();
  assert.equal(preview.state.samples.value?.length, 10);
  await preview.ask("snow");
  assert.deepEqual(preview.state.explanation.value, { text: "snow" });
  await preview.ask(" ");
  assert.equal(preview.state.explanation.value, null);
});

test("opens only the locations that the server gave", async () => {
  const { preview, open } = setUp();
  assert.ok(!preview.mayOpen(imported));
  await open();
  assert.ok(preview.mayOpen(imported) && preview.mayOpen(tree("rain").location));
  assert.ok(!preview.mayOpen({ ...imported, uri: "file:///other.widl" }));
  assert.ok(!preview.mayOpen({ ...imported, range: at(3, 1, 4).range }));
});

test("a range moves with the text before it", () => {
  const { range } = at(2, 10, 14);
  assert.deepEqual(shiftRange(range, { range: at(2, 0, 3).range, text: "a" }), at(2, 8, 12).range);
  assert.deepEqual(shiftRange(range, { range: at(2, 4).range, text: "\r\nab" }), at(3, 8, 12).range);
  assert.deepEqual(shiftRange(range, { range: at(2, 15).range, text: "\n" }), range);
  assert.deepEqual(shiftRange(range, { range: at(2, 5, 20).range, text: "" }), at(2, 5).range);
});

test("takes from the webview only well-formed messages", () => {
  assert.deepEqual(parseViewMessage({ type: "copy", text: "a", extra: 1 }), { type: "copy", text: "a" });
  assert.deepEqual(parseViewMessage({ type: "reveal", location: imported }), { type: "reveal", location: imported });
  const malformed = [null, "ready", { type: "run" }, { type: "explain", text: 1 }, { type: "setInput", name: "a" }, { type: "reveal" }, { type: "reveal", location: { uri, range: {} } }];
  for (const data of malformed) assert.equal(parseViewMessage(data), undefined);
});

test("each page allows only its own script and stylesheet", () => {
  const nonceOf = (html: string) => /<script nonce="([^"]+)"/.exec(html)?.[1] ?? assert.fail("no nonce");
  const html = page("a.js", "a.css");
  assert.ok(html.includes(`default-src 'none'; script-src 'nonce-${nonceOf(html)}'; style-src 'nonce-${nonceOf(html)}';`));
  assert.notEqual(nonceOf(html), nonceOf(page("a.js", "a.css")));
});
