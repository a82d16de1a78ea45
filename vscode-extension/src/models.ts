import { execFile } from "node:child_process";
import fs from "node:fs/promises";
import os from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import * as vscode from "vscode";
import { about } from "./convert";
import { withoutLinks } from "./errors";
import { isServed, type Server } from "./server";
import type { Status } from "./statusText";

const builtin = "builtin";
const builtinSyntax = "builtin-syntax";
const embeddedNames: Record<string, string> = { [builtin]: "the built-in English model", [builtinSyntax]: "the built-in syntax model" };
const neuralModel = { name: "HuggingFaceTB/SmolLM2-135M", megabytes: 270 };

/** The commands that train, fetch and choose models. They run `widl lm`, as a user would in a terminal. */
export class Models {
  constructor(private readonly server: Server) {}

  async choose(): Promise<void> {
    const settings = await this.settingsFile();
    const found = await vscode.workspace.findFiles("**/*.{wlm,wsm,arpa,arpa.gz,lm}", "**/node_modules/**", 100);
    const choice = await vscode.window.showQuickPick(
      [
        { label: "Built-in English", model: builtin },
        { label: "Built-in English syntax", description: "added to the model in use, for agreement", model: builtinSyntax },
        { label: "A neural model…", description: "far better at grammar, and slower", neural: true },
        ...found.map((uri) => ({ label: vscode.workspace.asRelativePath(uri).replaceAll("$(", "\\$("), model: uri.fsPath })),
        { label: "Another file…", browse: true },
        { label: "Train a model on your text…", train: true },
      ] as (vscode.QuickPickItem & { model?: string; browse?: boolean; train?: boolean; neural?: boolean })[],
      { title: `The model to name in ${vscode.workspace.asRelativePath(settings)}` },
    );
    if (choice?.train) return this.train();
    if (choice?.neural) return this.useNeural();
    const model = choice?.browse ? (await vscode.window.showOpenDialog({ title: "A model's file" }))?.[0]?.fsPath : choice?.model;
    if (model !== undefined) await this.withProgress("Choosing a model", (run) => this.use(run, model, settings));
  }

  async useNeural(): Promise<void> {
    const settings = await this.settingsFile();
    const { name, megabytes } = neuralModel;
    const detail =
      `This downloads ${name} (${megabytes} MB, Apache 2.0) from the Hugging Face hub, unless you have it already, and names it in ` +
      `${vscode.workspace.asRelativePath(settings)}. It runs on this machine, so your text goes nowhere. ` +
      "It knows English, and takes about half a gigabyte of memory.";
    if (!(await vscode.window.showInformationMessage("Let a neural model choose your sentences?", { modal: true, detail }, "Download and Use"))) return;
    await this.withProgress("Getting the neural model", async (run) => {
      await run("asking the hub", "lm", "get", "--format", "json", name);
      await this.use(run, `hf:${name}`, settings);
    });
  }

  async train(): Promise<void> {
    const settings = await this.settingsFile();
    const folder = path.dirname(settings);
    const plan = await askHowToTrain(folder);
    if (!plan) return;
    const scratch = await fs.mkdtemp(path.join(os.tmpdir(), "widl-"));
    try {
      await this.withProgress("Training a model", async (run) => {
        const own = plan.mixed ? path.join(scratch, "own.wlm") : plan.output;
        await run("reading your text", "lm", "train", "--prose", "--output", own, "--", ...plan.texts);
        if (plan.mixed) await run("mixing it with the built-in English", "lm", "mix", own, builtin, "--output", plan.output);
        await this.use(run, plan.output, settings);
      });
    } finally {
      await fs.rm(scratch, { recursive: true, force: true });
    }
  }

  private async use(run: Run, model: string, settings: string): Promise<void> {
    await vscode.workspace.textDocuments.find(({ uri, isDirty }) => isDirty && uri.fsPath === settings)?.save();
    await run("loading it", "lm", "use", "--config", settings, "--", model);
    await this.server.diskChanged();
    const name = embeddedNames[model] ?? path.basename(model);
    void vscode.window.showInformationMessage(withoutLinks(`${vscode.workspace.asRelativePath(settings)} now names ${name}.`));
  }

  /** The widl.toml that governs the active file, or where a new one would. */
  private async settingsFile(): Promise<string> {
    if (!vscode.workspace.isTrusted) throw new Error("In Restricted Mode only the built-in models are used. Trust the workspace first.");
    const document = vscode.window.activeTextEditor?.document;
    const file = document?.uri.scheme === "file" ? document.uri : undefined;
    const root = ((file && vscode.workspace.getWorkspaceFolder(file)) ?? (file ? undefined : vscode.workspace.workspaceFolders?.[0]))?.uri.fsPath;
    const folder = root ?? (file && path.dirname(file.fsPath));
    if (folder === undefined) throw new Error("Open a folder, or save your file, so that its widl.toml has a place.");
    const fallback = path.join(folder, "widl.toml");
    const asked = file && document && (isServed(document) || file.path.endsWith("/widl.toml")) ? file : vscode.Uri.file(fallback);
    const { config } = await this.server.request<Status>("widl/status", about(asked));
    return config === null ? fallback : vscode.Uri.parse(config).fsPath;
  }

  private async withProgress(title: string, work: (run: Run) => Promise<void>): Promise<void> {
    const program = this.server.locate();
    await vscode.window.withProgress({ location: vscode.ProgressLocation.Notification, title, cancellable: true }, async (progress, token) => {
      const stop = new AbortController();
      token.onCancellationRequested(() => stop.abort());
      const run: Run = (message, ...args) => {
        progress.report({ message });
        return new Promise((resolve, reject) => {
          const child = execFile(program, args, { signal: stop.signal }, (error, _, stderr) => {
            this.server.log.info(`widl ${args.join(" ")}\n${stderr.replace(/^\{.*\n/gm, "")}`);
            if (error) reject(new Error(`${title} failed: ${/^widl: error: (.*)/m.exec(stderr)?.[1] ?? error.message}`));
            else resolve();
          });
          if (child.stderr) showDownloads(child.stderr, progress);
        });
      };
      await work(run).catch((error: unknown) => {
        if (!token.isCancellationRequested) throw error;
      });
    });
  }
}

/** Runs the widl program, with a few words on show meanwhile. */
type Run = (message: string, ...args: string[]) => Promise<void>;

/** Reads the progress lines of `widl lm get`. The bar moves only for the weights, since the other files take no time. */
function showDownloads(stderr: Readable, progress: vscode.Progress<{ message: string; increment?: number }>): void {
  let shown = 0;
  createInterface({ input: stderr }).on("line", (line) => {
    if (!/^\{.*\}$/.test(line)) return;
    const { file, bytes, of } = JSON.parse(line) as { file: string; bytes: number; of: number };
    const percent = file.endsWith(".safetensors") ? (100 * bytes) / of : shown;
    progress.report({ message: `${file}, ${Math.round(bytes / 1e6)} of ${Math.round(of / 1e6)} MB`, increment: percent - shown });
    shown = percent;
  });
}

async function askHowToTrain(folder: string): Promise<{ texts: string[]; mixed: boolean; output: string } | undefined> {
  const title = "Train a model";
  // On Windows and Linux, one dialog cannot take both files and folders.
  const source = await vscode.window.showQuickPick(["Text files", "A folder of text files"], { title, placeHolder: "Learn from" });
  if (source === undefined) return undefined;
  const isFolder = source.startsWith("A folder");
  const defaultUri = vscode.Uri.file(folder);
  const texts = await vscode.window.showOpenDialog({ title: source, defaultUri, canSelectFiles: !isFolder, canSelectFolders: isFolder, canSelectMany: true });
  if (!texts) return undefined;
  const language = await vscode.window.showQuickPick(
    [
      { label: "English", detail: "Mix it with the built-in model, which fills in what your text lacks.", mixed: true },
      { label: "Another language", detail: "Use your text alone. Aim for a million words or more.", mixed: false },
    ],
    { title, placeHolder: "The text is in" },
  );
  if (!language) return undefined;
  const name = await vscode.window.showInputBox({ title, prompt: `The model's file, in ${folder}. An earlier model of that name is replaced.`, value: "model.wlm" });
  return name ? { texts: texts.map((uri) => uri.fsPath), mixed: language.mixed, output: path.resolve(folder, name) } : undefined;
}
