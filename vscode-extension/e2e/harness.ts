import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { chromium, type FrameLocator, type Locator, type Page } from "playwright-core";
import { thisTarget, vsixPath } from "../scripts/targets";
import { programOnPath, startCodeServer } from "./codeServer";

const patience = Number(process.env.WIDL_PATIENCE_MS ?? 60_000);
const webviewFocusPollMs = 250;

export interface Options {
  /** The workspace's files, by relative path. */
  files: Record<string, string>;
  /** Links to make, by relative path, with what each leads to. */
  links?: Record<string, string>;
  settings?: Record<string, unknown>;
  /** Added to the environment of VS Code, and so of widl. */
  variables?: Promise<Record<string, string>>;
  /** Open the workspace in Restricted Mode. */
  untrusted?: boolean;
  viewport?: { width: number; height: number };
  scale?: number;
}

const quietSettings = {
  "workbench.startupEditor": "none",
  "workbench.colorTheme": "Dark Modern",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.editor.enablePreview": false,
  "workbench.reduceMotion": "on",
  "workbench.welcomePage.walkthroughs.openOnInstall": false,
  "chat.disableAIFeatures": true,
  "editor.minimap.enabled": false,
  "extensions.ignoreRecommendations": true,
  "files.autoSave": "off",
  "git.enabled": false,
  "remote.autoForwardPorts": false,
  "security.workspace.trust.startupPrompt": "never",
};

/** Real VS Code in a browser, with the built .vsix (or the one that WIDL_VSIX names) installed. */
export class Workbench {
  private constructor(
    readonly page: Page,
    readonly workspace: string,
    /** Ends the browser and the server, and removes their files. */
    readonly close: () => Promise<void>,
  ) {}

  static async start(options: Options): Promise<Workbench> {
    const home = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "widl-e2e-")));
    const undo = [() => fs.promises.rm(home, { recursive: true, force: true, maxRetries: 5 })];
    const close = async () => {
      for (const step of undo.splice(0).reverse()) await step();
    };
    try {
      const workspace = path.join(home, "widl");
      for (const [name, text] of Object.entries(options.files)) write(path.join(workspace, name), text);
      for (const [name, target] of Object.entries(options.links ?? {})) fs.symlinkSync(target, path.join(workspace, name));
      write(path.join(home, "data/User/settings.json"), JSON.stringify({ ...quietSettings, ...options.settings }));
      const vsix = process.env.WIDL_VSIX ?? vsixPath(thisTarget);
      const server = await startCodeServer(home, vsix, options.untrusted ? [] : ["--disable-workspace-trust"], await options.variables);
      undo.push(() => server.stop());

      const browser = await chromium.launch({
        executablePath: process.env.WIDL_CHROMIUM ?? programOnPath("chromium"),
        args: ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
      });
      undo.push(() => browser.close());
      const page = await browser.newPage({
        viewport: options.viewport ?? { width: 1400, height: 900 },
        deviceScaleFactor: options.scale ?? 1,
        permissions: ["clipboard-read", "clipboard-write"],
      });
      page.setDefaultTimeout(patience);
      await page.goto(`${server.url}?folder=${encodeURIComponent(workspace)}`);
      await page.locator(".explorer-folders-view .monaco-list-row").first().waitFor();
      return new Workbench(page, workspace, close);
    } catch (error) {
      await close();
      throw error;
    }
  }

  /** The text editor of the active group. */
  get editor(): Locator {
    return this.page.locator(".editor-group-container.active .editor-instance > .monaco-editor");
  }

  get webview(): FrameLocator {
    return this.page.frameLocator("iframe.webview").frameLocator("#active-frame");
  }

  /**
   * Waits until VS Code has next polled the webview's focus. It misses a leave and a return between two polls.
   * The timer runs in the polling frame, so it fires after the poll however busy the machine is.
   */
  async webviewFocusPolled(): Promise<void> {
    const poller = this.page.frameLocator("iframe.webview").locator("body");
    await poller.evaluate((_, delay) => new Promise((resolve) => setTimeout(resolve, delay)), webviewFocusPollMs);
  }

  /** Opens a file of the workspace, with the cursor at a line and column that count from 1. */
  async open(file: string, line = 1, column = 1): Promise<void> {
    await this.pick(`${file}:${line}:${column}`, path.basename(file));
    await this.page.locator(`.editor-instance > .monaco-editor.focused[data-uri$="/${file}"]`).waitFor();
  }

  /** Runs a command by its title in the palette, such as "WIDL: Restart Server". */
  async command(title: string): Promise<void> {
    await this.pick(`>${title}`, title);
  }

  /** Chooses a code action at the cursor. */
  async codeAction(title: string): Promise<void> {
    const row = this.page.locator(".action-widget .monaco-list-row", { hasText: title });
    await eventually(async () => {
      await this.page.keyboard.press("Escape");
      await this.page.keyboard.press("Control+.");
      await row.waitFor({ timeout: 3000 });
    });
    // The menu ignores the mouse until it has moved.
    await row.hover({ force: true });
    await row.click();
  }

  /** Types with a person's pauses, which suggestions and formatting need. */
  type(text: string): Promise<void> {
    return this.page.keyboard.type(text, { delay: 60 });
  }

  /** Saves the active editor, and gives its file's text. */
  async saved(file: string): Promise<string> {
    await this.command("File: Save");
    await this.page.locator(".editor-group-container.active .tab.active.dirty").waitFor({ state: "detached" });
    return this.read(file);
  }

  async reload(): Promise<void> {
    const loaded = this.page.waitForEvent("load");
    await this.command("Developer: Reload Window");
    await loaded;
    await this.page.locator(".statusbar", { hasText: "WIDL" }).waitFor();
  }

  /** Writes a file from outside the editor. */
  write(file: string, text: string): void {
    write(path.join(this.workspace, file), text);
  }

  read(file: string): string {
    return fs.readFileSync(path.join(this.workspace, file), "utf8");
  }

  /** Runs a test's body, and leaves a screenshot in e2e/failures if it fails. */
  async watch(name: string, body: () => Promise<void>): Promise<void> {
    try {
      await body();
    } catch (error) {
      await this.page.screenshot({ path: path.join(__dirname, "failures", `${name.replace(/\W+/g, "-")}.png`) });
      // An open menu would fail the next test too.
      await this.page.keyboard.press("Escape");
      throw error;
    }
  }

  // The list is not filled again when an extension's commands arrive, so it may have to be reopened.
  private async pick(query: string, label: string): Promise<void> {
    const widget = this.page.locator(".quick-input-widget");
    const row = widget.locator(".monaco-list-row .label-name").getByText(label, { exact: true }).first();
    await eventually(async () => {
      if (await widget.isVisible()) await this.page.keyboard.press("Escape");
      await this.page.keyboard.press("F1");
      await widget.locator("input[type=text]").fill(query, { timeout: 3000 });
      await row.click({ timeout: 5000 });
    });
  }
}

/** Tries `check` until it does not throw, and gives its result, or at last its error. */
export async function eventually<T>(check: () => T | Promise<T>): Promise<T> {
  const deadline = Date.now() + patience;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await new Promise((resolve) => setTimeout(resolve, 100));
    }
  }
}

function write(file: string, text: string): void {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, text);
}

// An interrupted run must still reach the exit handlers, which end its processes.
for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => process.exit(1));
