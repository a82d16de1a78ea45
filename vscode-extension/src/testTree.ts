import * as vscode from "vscode";
import type { Range } from "vscode-languageclient";
import { about, fromProtocol } from "./convert";
import { Refresher } from "./refresher";
import { isServed, type Server } from "./server";

export interface Expectation {
  range: Range;
  label: string;
  outcome?: "pass" | "fail" | "undecided";
  message?: string;
}

const pattern = "**/*.widl";

/** Keeps an item for each file that has expectations, and under it an item for each of them. */
export class TestTree implements vscode.Disposable {
  private readonly stale = new Map<string, vscode.Uri>();
  private readonly refresher: Refresher;
  private readonly subscriptions: { dispose(): unknown }[];

  constructor(
    private readonly controller: vscode.TestController,
    private readonly server: Server,
  ) {
    this.refresher = new Refresher(() => this.refresh(), 300, server.logError);
    const watcher = vscode.workspace.createFileSystemWatcher(pattern);
    const touchDocument = (document: vscode.TextDocument) => {
      if (isServed(document)) this.touch(document.uri);
    };
    this.subscriptions = [
      this.refresher,
      watcher,
      watcher.onDidCreate(this.touch),
      watcher.onDidChange(this.touch),
      watcher.onDidDelete(this.touch),
      // A folder that moves or goes brings no events for its files.
      vscode.workspace.onDidRenameFiles(this.discover),
      vscode.workspace.onDidDeleteFiles(this.discover),
      vscode.workspace.onDidChangeWorkspaceFolders(this.discover),
      server.onDidStart(this.discover),
      vscode.workspace.onDidOpenTextDocument(touchDocument),
      vscode.workspace.onDidCloseTextDocument(touchDocument),
      vscode.workspace.onDidChangeTextDocument(({ document }) => touchDocument(document)),
    ];
  }

  /** Reads every file afresh. */
  readonly discover = async (): Promise<void> => {
    for (const [, file] of this.controller.items) if (file.uri) this.touch(file.uri);
    for (const document of vscode.workspace.textDocuments.filter(isServed)) this.touch(document.uri);
    for (const uri of await vscode.workspace.findFiles(pattern, "**/node_modules/**")) this.touch(uri);
  };

  /** Makes a file's items match its expectations, and gives each with its item. */
  update(uri: vscode.Uri, expectations: Expectation[]): [vscode.TestItem, Expectation][] {
    const id = uri.toString();
    if (expectations.length === 0) {
      this.controller.items.delete(id);
      return [];
    }
    const file = this.controller.items.get(id) ?? this.controller.createTestItem(id, vscode.workspace.asRelativePath(uri), uri);
    this.controller.items.add(file);
    const repeats = new Map<string, number>();
    const pairs = expectations.map((expectation): [vscode.TestItem, Expectation] => {
      const { label, range } = expectation;
      const repeat = (repeats.get(label) ?? 0) + 1;
      repeats.set(label, repeat);
      // An id that ignores the line keeps a result through edits above it.
      const childId = `${repeat} ${label}`;
      const item = file.children.get(childId) ?? this.controller.createTestItem(childId, label.replaceAll("$(", "\\$("), uri);
      item.range = fromProtocol(range);
      return [item, expectation];
    });
    file.children.replace(pairs.map(([item]) => item));
    return pairs;
  }

  dispose(): void {
    vscode.Disposable.from(...this.subscriptions).dispose();
  }

  private readonly touch = (uri: vscode.Uri): void => {
    this.stale.set(uri.toString(), uri);
    this.refresher.request();
  };

  private async refresh(): Promise<void> {
    const uris = [...this.stale.values()];
    this.stale.clear();
    for (const uri of uris) {
      // A file that is gone gives an error, and has no tests.
      this.update(uri, await this.server.request<Expectation[]>("widl/expectations", about(uri)).catch(() => []));
    }
  }
}
