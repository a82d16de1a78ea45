import assert from "node:assert/strict";
import { test } from "node:test";
import { RenameOffers, startRename } from "../src/renameOffers";

const uri = "file:///a.widl";
const place = (line: number) => ({ uri, range: { start: { line, character: 0 }, end: { line, character: 0 } } });
const action = (command: string, line: number) => ({ title: "", command: { title: "", command, arguments: [place(line)] } });

test("only a rename loses its arguments", () => {
  const actions = [action(startRename, 1), action("widl.makeBest", 2)];
  new RenameOffers().keep(actions, uri, 1);
  assert.deepEqual(actions.map(({ command }) => command.arguments), [[], [place(2)]]);
});

test("the offers that follow an edit do not replace the one that made it", () => {
  const offers = new RenameOffers();
  for (const [version, line] of [[1, 10], [4, 11], [4, 12], [5, 13], [5, 14]] as const) offers.keep([action(startRename, line)], uri, version);
  assert.deepEqual(offers.before(uri, 5), place(12));
  assert.deepEqual(offers.before(uri, 6), place(14));
  assert.equal(offers.before("file:///b.widl", 6), undefined);
});
