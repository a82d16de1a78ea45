import * as vscode from "vscode";
import type { Server } from "../server";
import { parseMemory } from "./messages";
import { Panel } from "./panel";

const viewType = "widl.preview";

/** Registers the commands that open the preview panel, of which there is at most one, and restores it after a reload. */
export function registerPanel(context: vscode.ExtensionContext, server: Server): void {
  let panel: Panel | undefined;
  const adopt = (view: vscode.WebviewPanel) => {
    view.onDidDispose(() => {
      panel = undefined;
    });
    return (panel = new Panel(view, context.extensionUri, server));
  };
  const create = () =>
    vscode.window.createWebviewPanel(viewType, "WIDL Preview", { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true }, { retainContextWhenHidden: true });
  const show = (askWhyNot: boolean) => () => (panel ?? adopt(create())).show(askWhyNot);
  context.subscriptions.push(
    vscode.commands.registerCommand("widl.openPreview", show(false)),
    vscode.commands.registerCommand("widl.whyNot", show(true)),
    vscode.window.registerWebviewPanelSerializer(viewType, {
      deserializeWebviewPanel(view, state: unknown) {
        // A hidden tab is restored only when it is shown, by when there may be another.
        if (panel) view.dispose();
        else adopt(view).restore(parseMemory(state));
        return Promise.resolve();
      },
    }),
  );
}
