import assert from "node:assert/strict";
import { EventEmitter } from "node:events";
import { test, type TestContext } from "node:test";
import { repeatingMissedRefresh } from "../src/missedRefreshes";

function setUp(t: TestContext) {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const emitter = new EventEmitter();
  const refreshes = {
    event: (listener: () => void) => {
      emitter.on("refresh", listener);
      return { dispose: () => emitter.off("refresh", listener) };
    },
    fire: () => void emitter.emit("refresh"),
  };
  /** Lets the pauses pass, and counts the refreshes that follow. */
  const repeats = () => {
    let count = 0;
    const listening = refreshes.event(() => count++);
    t.mock.timers.runAll();
    listening.dispose();
    assert.equal(emitter.listenerCount("refresh"), 0);
    return count;
  };
  return { refreshes, repeats };
}

test("a refresh that comes before the answer, or with it, is repeated once", async (t) => {
  const { refreshes, repeats } = setUp(t);
  const answer = await repeatingMissedRefresh(refreshes, () => {
    refreshes.fire();
    refreshes.fire();
    return "hints";
  });
  assert.equal(answer, "hints");
  assert.equal(repeats(), 1);

  await repeatingMissedRefresh(refreshes, () => "hints");
  refreshes.fire();
  assert.equal(repeats(), 1);
});

test("with no refresh, nothing is repeated", async (t) => {
  const { refreshes, repeats } = setUp(t);
  await repeatingMissedRefresh(refreshes, () => "hints");
  assert.equal(repeats(), 0);
});

test("one editor's repeat does not set off another's", async (t) => {
  const { refreshes, repeats } = setUp(t);
  await repeatingMissedRefresh(refreshes, refreshes.fire);
  await repeatingMissedRefresh(refreshes, () => "the other editor's hints");
  assert.equal(repeats(), 1);
});
