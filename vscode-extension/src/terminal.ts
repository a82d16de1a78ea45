import path from "node:path";
import type * as vscode from "vscode";
import type { Server } from "./server";

/** Puts the server's folder at the end of the PATH of new terminals, where it hides nothing of the user's. */
export function registerTerminalPath(context: vscode.ExtensionContext, server: Server): void {
  const variables = context.environmentVariableCollection;
  variables.description = "Makes the `widl` program available.";
  context.subscriptions.push(
    server.onDidStart(() => {
      // A login shell may set PATH afresh, after which shell integration adds the folder again.
      variables.append("PATH", path.delimiter + path.dirname(server.locate()), { applyAtProcessCreation: true, applyAtShellIntegration: true });
    }),
  );
}
