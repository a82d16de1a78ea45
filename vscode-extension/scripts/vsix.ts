// Usage: npm run vsix -- [--target darwin-arm64] [--binary PREBUILT] [--out FILE]
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { createVSIX } from "@vscode/vsce";
import { messageOf } from "../src/errors";
import { bundle, extensionFolder } from "./bundle";
import { targets, thisTarget, vsixPath } from "./targets";

const repository = path.dirname(extensionFolder);
const ownFiles = ["package.json", "README.md", ".vscodeignore", "language-configuration.json", "media"];
const sharedFiles = ["LICENSE", "NOTICE", "grammars/widl.tmLanguage.json", "grammars/widl.markdown.tmLanguage.json"];

async function main(stage: string): Promise<void> {
  const { target, binary, out } = parseArgs({
    options: { target: { type: "string", default: thisTarget }, binary: { type: "string" }, out: { type: "string" } },
  }).values;
  const platform = targets[target];
  if (!platform) throw new Error(`unknown target ${target}: use one of ${Object.keys(targets).join(", ")}`);

  const program = path.join(stage, "bin", platform.GOOS === "windows" ? "widl.exe" : "widl");
  if (binary === undefined) {
    execFileSync("go", ["build", "-trimpath", "-ldflags=-s -w", "-o", program, "./cmd/widl"], {
      cwd: repository,
      env: { ...process.env, ...platform, CGO_ENABLED: "0" },
      stdio: "inherit",
    });
  } else {
    fs.cpSync(asTyped(binary), program, { dereference: true });
  }
  fs.chmodSync(program, 0o755);

  for (const file of ownFiles) fs.cpSync(path.join(extensionFolder, file), path.join(stage, file), { recursive: true });
  for (const file of sharedFiles) fs.cpSync(path.join(repository, file), path.join(stage, file));
  const bundled = await bundle(path.join(stage, "dist"));
  const linked = execFileSync("go", ["run", "./internal/dev/notices"], { cwd: repository, encoding: "utf8" });
  fs.writeFileSync(path.join(stage, "ThirdPartyNotices.txt"), `${linked}\nThe extension contains the following too.\n\n${licencesOf(bundled)}`);
  await createVSIX({ cwd: stage, target, packagePath: out ? asTyped(out) : vsixPath(target), dependencies: false });
}

/** npm runs scripts in the package's folder, and says where it was called from. */
function asTyped(file: string): string {
  return path.resolve(process.env.INIT_CWD ?? ".", file);
}

function licencesOf(bundledFiles: string[]): string {
  const packages = new Set(bundledFiles.flatMap((file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []));
  return [...packages]
    .sort()
    .map((name) => {
      const folder = path.join(extensionFolder, name);
      const licence = fs.readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
      if (licence === undefined) throw new Error(`${name} has no licence file`);
      return `== ${name.replace(/^.*node_modules\//, "")} ==\n\n${fs.readFileSync(path.join(folder, licence), "utf8")}`;
    })
    .join("\n");
}

const stage = fs.mkdtempSync(path.join(os.tmpdir(), "widl-vsix-"));
main(stage)
  .catch((error: unknown) => {
    console.error(`vsix: ${messageOf(error)}`);
    process.exitCode = 1;
  })
  .finally(() => fs.rmSync(stage, { recursive: true }));
