import * as vscode from "vscode";
import { about } from "./convert";
import { messageOf } from "./errors";
import { Refresher } from "./refresher";
import { isServed, type Server } from "./server";
import { describeStatus, type Status } from "./statusText";

/** Shows which models score the active document. */
export function registerStatus(context: vscode.ExtensionContext, server: Server): void {
  const item = vscode.window.createStatusBarItem("model", vscode.StatusBarAlignment.Right, 100);
  item.name = "WIDL Model";

  function show(text: string, tooltip: string, failing: boolean, command: string | vscode.Command): void {
    item.text = text;
    item.tooltip = tooltip;
    item.command = command;
    item.backgroundColor = failing ? new vscode.ThemeColor("statusBarItem.errorBackground") : undefined;
    item.show();
  }

  async function refresh(): Promise<void> {
    const document = vscode.window.activeTextEditor?.document;
    if (!document || !isServed(document)) {
      item.hide();
      return;
    }
    try {
      const status = await server.request<Status>("widl/status", about(document.uri));
      const { text, tooltip } = describeStatus(status, vscode.workspace.isTrusted);
      const command = status.config === null ? "widl.chooseModel" : { title: "Open widl.toml", command: "vscode.open", arguments: [vscode.Uri.parse(status.config)] };
      show(text, tooltip, status.state === "broken", command);
      if (status.state === "loading") refresher.request();
    } catch (error) {
      show("$(error) WIDL: no server", messageOf(error), true, "widl.restartServer");
    }
  }

  const refresher = new Refresher(refresh, 200, server.logError);
  const configs = vscode.workspace.createFileSystemWatcher("**/*widl.toml");
  context.subscriptions.push(
    item,
    refresher,
    configs,
    ...[configs.onDidCreate, configs.onDidChange, configs.onDidDelete].map((event) => event(refresher.request)),
    server.onDidChange(refresher.request),
    vscode.window.onDidChangeActiveTextEditor(refresher.request),
    vscode.workspace.onDidOpenTextDocument(refresher.request),
    vscode.workspace.onDidSaveTextDocument(refresher.request),
  );
  refresher.request();
}
