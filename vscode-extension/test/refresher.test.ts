import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as settle } from "node:timers/promises";
import { Refresher } from "../src/refresher";

test("a burst shares a run, and a request during a run gets one more, even after a failure", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const runs: ((error: Error) => void)[] = [];
  const errors: unknown[] = [];
  const refresher = new Refresher(() => new Promise((_, reject) => runs.push(reject)), 10, (error) => errors.push(error));
  const runsAfterAWhile = async () => {
    await settle();
    t.mock.timers.tick(100);
    return runs.length;
  };

  refresher.request();
  refresher.request();
  assert.equal(await runsAfterAWhile(), 1);
  refresher.request();
  assert.equal(await runsAfterAWhile(), 1);
  runs[0]?.(new Error("first"));
  assert.equal(await runsAfterAWhile(), 2);
  runs[1]?.(new Error("second"));
  assert.equal(await runsAfterAWhile(), 2);
  assert.equal(errors.length, 2);

  refresher.request();
  refresher.dispose();
  assert.equal(await runsAfterAWhile(), 2);
});
