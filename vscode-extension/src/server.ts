import os from "node:os";
import * as vscode from "vscode";
import { DidChangeConfigurationNotification, InlayHintRequest, LanguageClient, State, type StaticFeature } from "vscode-languageclient/node";
import { locateServer } from "./locate";
import { messageOf, withoutLinks } from "./errors";
import { repeatingMissedRefresh } from "./missedRefreshes";

/** The language server, across its restarts. */
export class Server implements vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  /** Fires when the server starts or stops, and when a result in some document may have changed. */
  readonly onDidChange = this.changed.event;

  private readonly started = new vscode.EventEmitter<void>();
  readonly onDidStart = this.started.event;

  readonly log = vscode.window.createOutputChannel("WIDL", { log: true });
  readonly logError = (error: unknown): void => this.log.error(messageOf(error));

  private client: Promise<LanguageClient | undefined> = Promise.resolve(undefined);

  constructor(private readonly bundled: string) {}

  /** Waits for a start that is under way. Rejects with a message for the user if there is no server. */
  async request<R>(method: string, params: unknown, token?: vscode.CancellationToken): Promise<R> {
    const client = await this.client;
    if (client === undefined || client.state === State.Stopped || client.state === State.StartFailed) {
      throw new Error("The WIDL server is not running. Run “WIDL: Restart Server”.");
    }
    return token ? client.sendRequest<R>(method, params, token) : client.sendRequest<R>(method, params);
  }

  /** Has the server read the editor's settings again. */
  async settingsChanged(): Promise<void> {
    const client = await this.client;
    if (client?.isRunning()) await client.sendNotification(DidChangeConfigurationNotification.type, { settings: null });
  }

  /** Looks for the program afresh, and starts it in place of any that runs. */
  async restart(): Promise<void> {
    this.client = this.stop().then(() => this.start());
    await this.client;
    this.changed.fire();
  }

  async stop(): Promise<void> {
    const previous = this.client;
    this.client = Promise.resolve(undefined);
    await (await previous)?.dispose().catch(this.logError);
  }

  dispose(): void {
    this.changed.dispose();
    this.started.dispose();
    this.log.dispose();
  }

  private async start(): Promise<LanguageClient | undefined> {
    try {
      const client = this.createClient();
      await client.start();
      return client;
    } catch (error) {
      void this.reportFailure(messageOf(error));
      return undefined;
    }
  }

  // The client starts the program again after a crash, unless it crashes five times in three minutes.
  private createClient(): LanguageClient {
    const trusted = vscode.workspace.isTrusted;
    const command = locateServer({
      setting: vscode.workspace.getConfiguration("widl").get("server.path", ""),
      bundled: this.bundled,
      searchPath: process.env.PATH ?? "",
      workspace: vscode.workspace.workspaceFolders?.[0]?.uri.fsPath,
      home: os.homedir(),
      trusted,
    });
    this.log.info(`Starting ${command}`);
    const client: LanguageClient = new LanguageClient("widl", "WIDL", { command, args: ["lsp"] }, {
      documentSelector: schemes.map((scheme) => ({ language: "widl", scheme })),
      initializationOptions: { trusted, topHints: false },
      outputChannel: this.log,
      middleware: {
        provideInlayHints: (document, range, token, next) => {
          const refreshes = client.getFeature(InlayHintRequest.method).getProvider(document)?.onDidChangeInlayHints;
          return repeatingMissedRefresh(refreshes, () => next(document, range, token));
        },
      },
    });
    client.registerFeature(resultNotifications);
    client.onNotification("widl/didChangeResults", () => this.changed.fire());
    client.onDidChangeState(({ newState }) => {
      if (newState === State.Running) this.started.fire();
      this.changed.fire();
    });
    return client;
  }

  private async reportFailure(message: string): Promise<void> {
    this.log.error(message);
    if (await vscode.window.showErrorMessage(withoutLinks(message), "Open Settings")) {
      await vscode.commands.executeCommand("workbench.action.openSettings", "widl.server.path");
    }
  }
}

const schemes = ["file", "untitled"];

/** Whether the server is told of this document. It is not of others, such as the old side of a diff. */
export function isServed(document: vscode.TextDocument): boolean {
  return document.languageId === "widl" && schemes.includes(document.uri.scheme);
}

const resultNotifications: StaticFeature = {
  fillClientCapabilities(capabilities) {
    capabilities.experimental = { widl: true };
  },
  initialize() {},
  getState: () => ({ kind: "static" }),
  clear() {},
};
