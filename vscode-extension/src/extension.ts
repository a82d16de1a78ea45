import * as vscode from "vscode";
import { registerPanel } from "./panel";
import { Server } from "./server";

let running: Server | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const server = (running = new Server(context.asAbsolutePath("bin")));
  context.subscriptions.push(server);
  void server.restart();
  registerPanel(context, server);
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
