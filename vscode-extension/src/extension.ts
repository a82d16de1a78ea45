import * as vscode from "vscode";
import { registerCommands } from "./commands";
import { registerPanel } from "./panel";
import { Server } from "./server";
import { registerStatus } from "./status";
import { registerTerminalPath } from "./terminal";
import { registerTesting } from "./testing";
import { registerTopLists } from "./topLists";

let running: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const server = (running = new Server(context.asAbsolutePath("bin")));
  context.subscriptions.push(
    server,
    vscode.workspace.onDidGrantWorkspaceTrust(() => server.restart()),
    vscode.workspace.onDidRenameFiles((event) => server.moves.save(event).catch(server.logError)),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("widl.server.path")) void server.restart();
      else if (change.affectsConfiguration("widl")) server.settingsChanged().catch(server.logError);
    }),
  );
  void server.restart();
  registerCommands(context, server);
  registerTopLists(context, server);
  registerStatus(context, server);
  registerTerminalPath(context, server);
  registerTesting(context, server);
  registerPanel(context, server);
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
