import { randomInt } from "node:crypto";
import * as vscode from "vscode";
import { about, toProtocol } from "./convert";
import { messageOf, withoutLinks } from "./errors";
import { isServed, type Server } from "./server";

const sampleCount = 20;

export function registerCommands(context: vscode.ExtensionContext, server: Server): void {
  function register(name: string, run: (thread?: vscode.CommentThread) => unknown): void {
    const reporting = async (thread?: vscode.CommentThread) => {
      try {
        await run(thread);
      } catch (error) {
        void vscode.window.showErrorMessage(withoutLinks(messageOf(error)));
      }
    };
    context.subscriptions.push(vscode.commands.registerCommand(name, reporting));
  }

  function execute(command: string, { uri, range }: vscode.Location): Promise<null> {
    return server.request("workspace/executeCommand", { command, arguments: [{ uri: uri.toString(), range: toProtocol(range) }] });
  }

  register("widl.restartServer", () => server.restart());
  register("widl.showLog", () => server.log.show());
  register("widl.realize", () => execute("widl.showTopRealizations", cursor()));
  register("widl.hideList", (thread) =>
    execute("widl.hideTopRealizations", thread?.range ? new vscode.Location(thread.uri, thread.range.end) : cursor()),
  );
  register("widl.sample", async () => {
    const { uri, range } = cursor();
    const params = { ...about(uri), range: toProtocol(range), count: sampleCount, seed: randomInt(2 ** 31) };
    const result = await server.request<{ samples: string[] } | null>("widl/samples", params);
    if (result === null) throw new Error("Put the cursor in an expression first.");
    await showNew("plaintext", result.samples.join("\n") + "\n", vscode.ViewColumn.Beside);
  });
  register("widl.newExample", async () => {
    const example = await vscode.workspace.fs.readFile(vscode.Uri.joinPath(context.extensionUri, "media/walkthrough/example.widl"));
    await showNew("widl", new TextDecoder().decode(example), vscode.ViewColumn.Active);
  });
}

function cursor(): vscode.Location {
  const editor = vscode.window.activeTextEditor;
  if (!editor || !isServed(editor.document)) throw new Error("Open a .widl file first.");
  return new vscode.Location(editor.document.uri, editor.selection);
}

async function showNew(language: string, content: string, column: vscode.ViewColumn): Promise<void> {
  await vscode.window.showTextDocument(await vscode.workspace.openTextDocument({ language, content }), column);
}
