import * as vscode from "vscode";
import type { Server } from "../server";
import { Panel } from "./panel";

/** Registers the commands that open the preview panel, of which there is at most one. */
export function registerPanel(context: vscode.ExtensionContext, server: Server): void {
  let panel: Panel | undefined;
  const show = (askWhyNot: boolean) => () => {
    if (!panel) {
      panel = new Panel(context.extensionUri, server);
      panel.view.onDidDispose(() => {
        panel = undefined;
      });
    }
    panel.show(askWhyNot);
  };
  context.subscriptions.push(
    vscode.commands.registerCommand("widl.openPreview", show(false)),
    vscode.commands.registerCommand("widl.whyNot", show(true)),
    new vscode.Disposable(() => {
      panel?.view.dispose();
    }),
  );
}
