import { existsSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import * as vscode from "vscode";

/**
 * Opens an example, with the cursor in its expression. In a folder it is a new file with settings of its own, which turn on
 * the syntax model and leave the folder's other files as they were. With no folder it is yet to be saved.
 */
export async function newExample(extension: vscode.Uri, name: "example" | "template"): Promise<void> {
  const { fs } = vscode.workspace;
  const media = (file: string) => vscode.Uri.joinPath(extension, "media/walkthrough", file);
  const content = await fs.readFile(media(`${name}.widl`));
  const text = new TextDecoder().decode(content);
  const file = freeName(name);
  const isSaved = vscode.workspace.workspaceFolders !== undefined;
  if (isSaved) {
    await fs.writeFile(vscode.Uri.file(`${file.fsPath}.toml`), await fs.readFile(media("settings.toml")));
    await fs.writeFile(file, content);
  }
  const document = await vscode.workspace.openTextDocument(isSaved ? file : file.with({ scheme: "untitled" }));
  // The walkthrough is no text editor, and must stay in sight.
  const coversPage = vscode.window.tabGroups.activeTabGroup.activeTab !== undefined && vscode.window.activeTextEditor === undefined;
  const editor = await vscode.window.showTextDocument(document, coversPage ? vscode.ViewColumn.Beside : vscode.ViewColumn.Active);
  if (!isSaved) await editor.edit((edit) => edit.insert(new vscode.Position(0, 0), text));
  const start = new vscode.Position(text.split("\n").findIndex((line) => /^\w/.test(line)), 0);
  editor.selection = new vscode.Selection(start, start);
}

function freeName(name: string): vscode.Uri {
  const folder = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath ?? os.homedir();
  for (let count = 1; ; count++) {
    const file = path.join(folder, `${name}${count === 1 ? "" : `-${count}`}.widl`);
    const isTaken = existsSync(file) || existsSync(`${file}.toml`) || vscode.workspace.textDocuments.some(({ uri }) => uri.fsPath === file);
    if (!isTaken) return vscode.Uri.file(file);
  }
}
