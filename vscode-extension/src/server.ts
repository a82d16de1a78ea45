import os from "node:os";
import * as vscode from "vscode";
import {
  DidChangeConfigurationNotification,
  DidChangeWatchedFilesNotification,
  InlayHintRequest,
  LanguageClient,
  State,
  type Location,
  type StaticFeature,
} from "vscode-languageclient/node";
import { locateServer } from "./locate";
import { messageOf, withoutLinks } from "./errors";
import { repeatingMissedRefresh } from "./missedRefreshes";
import { MoveSaver } from "./moves";
import { RenameOffers } from "./renameOffers";

/** The language server, across its restarts. */
export class Server implements vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  /** Fires when the server starts or stops, and when a result in some document may have changed. */
  readonly onDidChange = this.changed.event;

  private readonly started = new vscode.EventEmitter<void>();
  readonly onDidStart = this.started.event;

  private readonly filesChanged = new vscode.EventEmitter<vscode.Uri[]>();
  /** Fires for files that came or went, or whose text, imports, settings or models have changed. */
  readonly onDidChangeFiles = this.filesChanged.event;

  readonly log = vscode.window.createOutputChannel("WIDL", { log: true });
  readonly logError = (error: unknown): void => this.log.error(messageOf(error));

  readonly moves = new MoveSaver();
  readonly renameOffers = new RenameOffers();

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

  execute(command: string, argument: Location): Promise<unknown> {
    return this.request("workspace/executeCommand", { command, arguments: [argument] });
  }

  /** Has the server look through the workspace again. */
  async diskChanged(): Promise<void> {
    const client = await this.client;
    if (client?.isRunning()) await client.sendNotification(DidChangeWatchedFilesNotification.type, { changes: [] });
  }

  /** Gives the path of the widl program, or throws an error that tells the user what to do. */
  locate(): string {
    return locateServer({
      setting: vscode.workspace.getConfiguration("widl").get("server.path", ""),
      bundled: this.bundled,
      searchPath: process.env.PATH ?? "",
      workspace: vscode.workspace.workspaceFolders?.[0]?.uri.fsPath,
      home: os.homedir(),
      trusted: vscode.workspace.isTrusted,
    });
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
    this.filesChanged.dispose();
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
    const command = this.locate();
    this.log.info(`Starting ${command}`);
    const client: LanguageClient = new LanguageClient("widl", "WIDL", { command, args: ["lsp"] }, {
      documentSelector: schemes.map((scheme) => ({ language: "widl", scheme })),
      initializationOptions: { trusted: vscode.workspace.isTrusted, topHints: false },
      outputChannel: this.log,
      middleware: {
        workspace: {
          willRenameFiles: async (event, next) => {
            const edit = await next(event);
            this.moves.expect(edit);
            return edit;
          },
        },
        provideCodeActions: async (document, range, context, token, next) => {
          const { version } = document;
          const actions = await next(document, range, context, token);
          this.renameOffers.keep(actions ?? [], document.uri.toString(), version);
          return actions;
        },
        provideInlayHints: (document, range, token, next) => {
          const refreshes = client.getFeature(InlayHintRequest.method).getProvider(document)?.onDidChangeInlayHints;
          return repeatingMissedRefresh(refreshes, () => next(document, range, token));
        },
      },
    });
    client.registerFeature(ownCapabilities);
    client.onNotification("widl/didChangeFiles", ({ uris }: { uris: string[] }) => this.filesChanged.fire(uris.map((uri) => vscode.Uri.parse(uri))));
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

const ownCapabilities: StaticFeature = {
  fillClientCapabilities(capabilities) {
    capabilities.experimental = { widl: true, widlRename: true };
  },
  initialize() {},
  getState: () => ({ kind: "static" }),
  clear() {},
};
