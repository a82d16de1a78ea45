import assert from "node:assert/strict";
import { test } from "node:test";
import { Form } from "../src/panel/form";
import { parseMemory, type Inputs } from "../src/panel/messages";
import type { Meant } from "../src/panel/protocol";
import { at } from "./panelTrees";

/** A template whose examples are all "example", seen from an `expect` line if there are values. */
function template(name: string, inputs: string[], values?: Inputs): Meant {
  const fields = inputs.map((input) => ({ name: input, type: "text" as const, optional: false, example: "example", value: values?.[input] ?? null }));
  return { location: at(0, 0), name, sentence: values ? "a sentence" : null, guessed: false, inputs: fields };
}

function visit(form: Form, meant: Meant, inPlace = false): Inputs {
  form.turnTo(meant, inPlace);
  form.follow(meant);
  return form.inputs;
}

test("each template keeps its values, through a new name and the loss of an input", () => {
  const form = new Form();
  visit(form, template("a", ["x", "y"]));
  form.set("x", "1");
  assert.deepEqual(visit(form, template("b", ["x"])), {});
  assert.deepEqual(visit(form, template("a", ["x", "y"])), { x: "1" });
  assert.deepEqual(visit(form, template("ab", []), true), { x: "1" });
  assert.deepEqual(visit(form, template("ab", ["y"]), true), {});
  assert.deepEqual(visit(form, template("ab", ["x", "y"]), true), { x: "1" });
  assert.deepEqual(form.allInputs, { x: "1", y: "example" });
  form.set("x", "example");
  assert.deepEqual(form.inputs, {});
});

test("an expect line gives its values when the cursor arrives or they change, even across a reload", () => {
  const [form, reloaded, line] = [new Form(), new Form(), template("a", ["x", "y"], { x: "" })];
  assert.deepEqual(visit(form, line), { x: "" });
  form.set("y", "2");
  reloaded.restore(parseMemory(JSON.parse(JSON.stringify({ form: form.memory }))).form);
  assert.deepEqual(visit(reloaded, line), { x: "", y: "2" });
  assert.deepEqual(visit(form, template("a", ["x", "y"])), { x: "", y: "2" });
  assert.deepEqual(visit(form, line), { x: "" });
  assert.deepEqual(visit(form, template("a", ["x", "y"], { y: "3" })), { y: "3" });
});

test("a panel that was stored with no form restores an empty one", () => {
  assert.deepEqual(parseMemory({ anchor: at(0, 0), name: "a", question: "" }).form, { typed: [], line: null });
});
