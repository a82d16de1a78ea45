import { accessSync, constants, statSync } from "node:fs";
import path from "node:path";

export interface Places {
  /** The value of `widl.server.path`. */
  setting: string;
  /** The extension's own `bin` folder. */
  bundled: string;
  /** The value of PATH. */
  searchPath: string;
  /** The first workspace folder, from which a relative setting starts. */
  workspace: string | undefined;
  home: string;
  trusted: boolean;
}

const suffix = process.platform === "win32" ? ".exe" : "";
export const programName = `widl${suffix}`;

/** Gives the absolute path of the server, or throws an error that tells the user what to do. */
export function locateServer(places: Places): string {
  const setting = places.trusted ? places.setting.trim() : "";
  if (setting !== "") {
    const named = filesNamedBy(setting, places).flatMap((file) => [file, file + suffix]).find(isProgram);
    return named ?? fail(`The setting widl.server.path does not name a program: ${setting}. Correct it, or clear it.`);
  }
  const bundled = path.join(places.bundled, programName);
  if (isProgram(bundled)) return bundled;
  if (!places.trusted) {
    fail("This copy of the extension has no widl program, and uses no other in Restricted Mode. Install the .vsix for this platform, or trust the workspace.");
  }
  return (
    onSearchPath(programName, places).find(isProgram) ??
    fail("The widl program was not found. Install the .vsix for this platform, put widl on your PATH, or set widl.server.path.")
  );
}

function filesNamedBy(setting: string, places: Places): string[] {
  if (path.isAbsolute(setting)) return [setting];
  if (/^~[/\\]/.test(setting)) return [path.join(places.home, setting.slice(2))];
  if (path.basename(setting) === setting) return onSearchPath(setting, places);
  return places.workspace === undefined ? [] : [path.join(places.workspace, setting)];
}

function onSearchPath(name: string, places: Places): string[] {
  const folders = places.searchPath.split(path.delimiter).filter((folder) => path.isAbsolute(folder));
  return folders.map((folder) => path.join(folder, name));
}

function isProgram(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}

function fail(message: string): never {
  throw new Error(message);
}
