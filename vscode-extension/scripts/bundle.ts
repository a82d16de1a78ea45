import path from "node:path";
import { build } from "esbuild";

export const extensionFolder = path.resolve(__dirname, "..");

/** Writes extension.js and webview.js to `outdir`, and gives the paths of the files that went into them. */
export async function bundle(outdir: string): Promise<string[]> {
  const common = { absWorkingDir: extensionFolder, outdir, bundle: true, minify: true, metafile: true } as const;
  const results = await Promise.all([
    build({ ...common, entryPoints: { extension: "src/extension.ts" }, platform: "node", target: "node20", external: ["vscode"] }),
    build({ ...common, entryPoints: { webview: "src/webview/main.ts" }, platform: "browser", target: "es2023" }),
  ]);
  return results.flatMap((result) => Object.keys(result.metafile.inputs));
}
