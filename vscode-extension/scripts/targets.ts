import path from "node:path";

/** VS Code's names for the platforms, with Go's. */
export const targets: Record<string, { GOOS: string; GOARCH: string } | undefined> = {
  "linux-x64": { GOOS: "linux", GOARCH: "amd64" },
  "linux-arm64": { GOOS: "linux", GOARCH: "arm64" },
  "darwin-x64": { GOOS: "darwin", GOARCH: "amd64" },
  "darwin-arm64": { GOOS: "darwin", GOARCH: "arm64" },
  "win32-x64": { GOOS: "windows", GOARCH: "amd64" },
  "win32-arm64": { GOOS: "windows", GOARCH: "arm64" },
};

export const thisTarget = `${process.platform}-${process.arch}`;

export function vsixPath(target: string): string {
  return path.resolve(__dirname, "..", `widl-${target}.vsix`);
}
