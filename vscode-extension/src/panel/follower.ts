import * as vscode from "vscode";
import { isServed } from "../server";
import { sameLocation } from "./locations";
import type { Preview } from "./preview";
import type { Location } from "./protocol";

const pauseMs = 60;

/** Ties a preview to the editors: the cursor and the typing one way, jumps to the source the other. */
export class Follower implements vscode.Disposable {
  private timer: NodeJS.Timeout | undefined;
  /** Where the last jump put the selection. Following it would swap the preview for that of one word. */
  private jumpedTo: Location | undefined;
  private jumping = false;
  private column = vscode.window.activeTextEditor?.viewColumn;
  private readonly subscriptions = [
    vscode.window.onDidChangeActiveTextEditor(() => {
      this.schedule();
    }),
    vscode.window.onDidChangeTextEditorSelection(({ textEditor, kind }) => {
      // Just after a jump, the editor that the user types in may not yet count as the active one.
      if (isServed(textEditor.document)) this.schedule(kind === undefined ? undefined : textEditor);
    }),
    vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      if (!isServed(document) || contentChanges.length === 0) return;
      this.preview.edited(document.uri.toString(), contentChanges);
      this.schedule();
    }),
  ];

  constructor(
    private readonly preview: Preview,
    private readonly visible: () => boolean,
  ) {}

  follow(editor = vscode.window.activeTextEditor): void {
    if (this.jumping) return;
    if (!editor || !isServed(editor.document)) {
      void this.preview.follow();
      return;
    }
    this.column = editor.viewColumn;
    const cursor = locationOf(editor);
    if (this.jumpedTo && !sameLocation(cursor, this.jumpedTo)) this.jumpedTo = undefined;
    void this.preview.follow(this.jumpedTo ? undefined : cursor);
  }

  async jump({ uri, range: { start, end } }: Location): Promise<void> {
    const target = vscode.Uri.parse(uri, true);
    const selection = new vscode.Range(start.line, start.character, end.line, end.character);
    const open = vscode.window.visibleTextEditors.find(({ document }) => document.uri.toString() === target.toString());
    const viewColumn = open?.viewColumn ?? this.column ?? vscode.ViewColumn.One;
    this.jumping = true;
    try {
      const editor = await vscode.window.showTextDocument(target, { viewColumn, selection });
      this.jumpedTo = { uri: editor.document.uri.toString(), range: editor.document.validateRange(selection) };
    } finally {
      this.jumping = false;
      this.schedule();
    }
  }

  schedule(editor?: vscode.TextEditor): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      if (this.visible()) this.follow(editor);
    }, pauseMs);
  }

  dispose(): void {
    clearTimeout(this.timer);
    vscode.Disposable.from(...this.subscriptions).dispose();
  }
}

/** Copies the positions, since a vscode.Range turns into an array as JSON. */
function locationOf({ document, selection: { start, end } }: vscode.TextEditor): Location {
  return {
    uri: document.uri.toString(),
    range: { start: { line: start.line, character: start.character }, end: { line: end.line, character: end.character } },
  };
}
