import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { promisify } from "node:util";

export interface CodeServer {
  url: string;
  stop(): Promise<void>;
}

export function programOnPath(name: string): string {
  const found = (process.env.PATH ?? "").split(path.delimiter).map((folder) => path.join(folder, name)).find(fs.existsSync);
  if (found === undefined) throw new Error(`${name} must be on PATH`);
  return found;
}

/** Runs code-server on a free loopback port, with the .vsix installed and all its files under `home`. */
export async function startCodeServer(home: string, vsix: string, flags: string[], variables?: Record<string, string>): Promise<CodeServer> {
  const program = programOnPath("code-server");
  const env = {
    // Its native modules need the Node that was installed beside it.
    PATH: [path.dirname(program), process.env.PATH].join(path.delimiter),
    HOME: home,
    TMPDIR: home,
    EXTENSIONS_GALLERY: "{}",
    ...variables,
  };
  const folders = ["--user-data-dir", path.join(home, "data"), "--extensions-dir", path.join(home, "extensions")];
  await promisify(execFile)(program, [...folders, "--install-extension", vsix], { env });

  const serving = ["--bind-addr", "127.0.0.1:0", "--auth", "none", "--disable-telemetry", "--disable-update-check", "--disable-proxy"];
  // A process group of its own lets one signal end the extension host and the language server too.
  const child = spawn(program, [...folders, ...serving, ...flags], { env, detached: true, stdio: ["ignore", "pipe", "pipe"] });
  const exited = once(child, "exit");
  const kill = () => {
    if (child.pid !== undefined && child.exitCode === null && child.signalCode === null) process.kill(-child.pid, "SIGKILL");
  };
  process.once("exit", kill);

  const url = await new Promise<string>((resolve, reject) => {
    let output = "";
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (chunk: Buffer) => {
        output += chunk.toString();
        const address = /listening on (http:\/\/127\.0\.0\.1:\d+\/)/.exec(output)?.[1];
        if (address !== undefined) resolve(address);
      });
    }
    exited.then(() => reject(new Error(`code-server ended:\n${output}`)), reject);
  });
  return {
    url,
    async stop() {
      kill();
      await exited;
    },
  };
}
