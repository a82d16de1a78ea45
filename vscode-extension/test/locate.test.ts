import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { locateServer, programName, type Places } from "../src/locate";

const root = mkdtempSync(path.join(os.tmpdir(), "widl-locate-"));
after(() => rmSync(root, { recursive: true }));

const programIn = (folder: string) => path.join(root, folder, programName);
for (const folder of ["bundled", "on path", "home/go", "project/tools"]) {
  mkdirSync(path.join(root, folder), { recursive: true });
  writeFileSync(programIn(folder), "", { mode: 0o755 });
}

const locate = (changes: Partial<Places>) =>
  locateServer({
    setting: "",
    bundled: path.join(root, "bundled"),
    searchPath: [root, path.join(root, "on path")].join(path.delimiter),
    workspace: path.join(root, "project"),
    home: path.join(root, "home"),
    trusted: true,
    ...changes,
  });

test("the setting comes first, then the bundled program, then PATH", () => {
  assert.equal(locate({ setting: programIn("home/go") }), programIn("home/go"));
  assert.equal(locate({}), programIn("bundled"));
  assert.equal(locate({ bundled: root }), programIn("on path"));
});

test("the setting may be a name, or start from home or the workspace", () => {
  assert.equal(locate({ setting: " widl " }), programIn("on path"));
  assert.equal(locate({ setting: "~/go/widl" }), programIn("home/go"));
  assert.equal(locate({ setting: "tools/widl" }), programIn("project/tools"));
});

test("a wrong setting is an error, and no other program stands in", () => {
  for (const setting of [path.join(root, "absent"), root, "absent"]) {
    assert.throws(() => locate({ setting }), /widl\.server\.path does not name a program/);
  }
});

test("with no program, the error says what to do", () => {
  assert.throws(() => locate({ bundled: root, searchPath: "" }), /put widl on your PATH/);
});

test("an untrusted workspace gets the bundled program or none", () => {
  assert.equal(locate({ trusted: false, setting: "tools/widl" }), programIn("bundled"));
  assert.throws(() => locate({ trusted: false, bundled: root }), /Restricted Mode/);
});
