import * as vscode from "vscode";
import type { Range } from "vscode-languageclient";
import { about, fromProtocol } from "./convert";
import { Refresher } from "./refresher";
import type { Server } from "./server";

export interface Expectation {
  range: Range;
  label: string;
  revision: string;
  outcome?: "pass" | "fail" | "undecided";
  message?: string;
}

/** Keeps an item for each file that has expectations, and under it an item for each of them. */
export class TestTree implements vscode.Disposable {
  private readonly stale = new Map<string, vscode.Uri>();
  private readonly refresher: Refresher;
  private readonly subscriptions: { dispose(): unknown }[];

  constructor(
    private readonly controller: vscode.TestController,
    private readonly server: Server,
  ) {
    this.refresher = new Refresher(() => this.refresh(), 0, server.logError);
    this.subscriptions = [
      this.refresher,
      server.onDidChangeFiles((uris) => uris.forEach(this.touch)),
      // A new server announces every file that it finds, and none that went before it started.
      server.onDidStart(this.touchAll),
    ];
  }

  /** Has the server look through the workspace afresh. */
  readonly discover = async (): Promise<void> => {
    this.touchAll();
    await this.server.diskChanged();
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
      const { label, range, revision } = expectation;
      const repeat = (repeats.get(label) ?? 0) + 1;
      repeats.set(label, repeat);
      // VS Code keeps a result with its id. So it lasts through edits that cannot change it, and through no others.
      const childId = `${repeat} ${revision} ${label}`;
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

  private readonly touchAll = (): void => {
    for (const [, file] of this.controller.items) if (file.uri) this.touch(file.uri);
  };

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
