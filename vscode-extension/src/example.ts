import { existsSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import * as vscode from "vscode";

/** Opens an example as a file that is yet to be saved, with the cursor in its expression. */
export async function newExample(extension: vscode.Uri, name: "example" | "template"): Promise<void> {
  const text = new TextDecoder().decode(await vscode.workspace.fs.readFile(vscode.Uri.joinPath(extension, `media/walkthrough/${name}.widl`)));
  const document = await vscode.workspace.openTextDocument(freeName(name));
  // The walkthrough is no text editor, and must stay in sight.
  const coversPage = vscode.window.tabGroups.activeTabGroup.activeTab !== undefined && vscode.window.activeTextEditor === undefined;
  const editor = await vscode.window.showTextDocument(document, coversPage ? vscode.ViewColumn.Beside : vscode.ViewColumn.Active);
  await editor.edit((edit) => edit.insert(new vscode.Position(0, 0), text));
  const start = new vscode.Position(text.split("\n").findIndex((line) => /^\w/.test(line)), 0);
  editor.selection = new vscode.Selection(start, start);
}

function freeName(name: string): vscode.Uri {
  const folder = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath ?? os.homedir();
  for (let count = 1; ; count++) {
    const file = path.join(folder, `${name}${count === 1 ? "" : `-${count}`}.widl`);
    if (!existsSync(file) && !vscode.workspace.textDocuments.some(({ uri }) => uri.fsPath === file)) return vscode.Uri.file(file).with({ scheme: "untitled" });
  }
}
