import * as vscode from "vscode";

/**
 * Saves the files whose imports followed a move, unless they had unsaved changes of their own. VS Code saves
 * after a rename of a symbol, but not after that of a file, which would leave the library broken on disk.
 */
export class MoveSaver {
  private pending: vscode.Uri[] = [];

  /** Notes the files that an edit is about to change. */
  expect(edit: vscode.WorkspaceEdit | null | undefined): void {
    const isDirty = (uri: vscode.Uri) => documentAt(uri.toString())?.isDirty ?? false;
    this.pending = (edit?.entries() ?? []).map(([uri]) => uri).filter((uri) => !isDirty(uri));
  }

  async save({ files }: vscode.FileRenameEvent): Promise<void> {
    const edited = this.pending.splice(0).map(String);
    if (!vscode.workspace.getConfiguration("files").get<boolean>("refactoring.autoSave")) return;
    for (const address of edited) {
      const move = files.find(({ oldUri }) => `${address}/`.startsWith(`${oldUri.toString()}/`));
      await documentAt(move ? move.newUri.toString() + address.slice(move.oldUri.toString().length) : address)?.save();
    }
  }
}

function documentAt(address: string): vscode.TextDocument | undefined {
  return vscode.workspace.textDocuments.find(({ uri }) => uri.toString() === address);
}
