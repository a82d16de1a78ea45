import * as vscode from "vscode";
import type { Range } from "vscode-languageclient";
import { fromProtocol } from "./convert";
import { listMarkdown, type ListLine } from "./listText";

export interface TopList {
  range: Range;
  fragment: boolean;
  lines: ListLine[];
}

interface Shown {
  thread: vscode.CommentThread;
  list: TopList;
}

/**
 * Draws lists of top realizations under their expressions. They are comment threads, since nothing else that an
 * extension can make adds lines to an editor without changing the file.
 */
export class ListThreads implements vscode.Disposable {
  private readonly controller = vscode.comments.createCommentController("widl.topLists", "WIDL");
  /** Each document's threads, by their places. */
  private readonly shown = new Map<vscode.TextDocument, Map<string, Shown>>();
  private readonly iconPath: vscode.Uri;

  constructor(extension: vscode.Uri) {
    this.iconPath = vscode.Uri.joinPath(extension, "media/list.svg");
  }

  draw(document: vscode.TextDocument, lists: TopList[]): void {
    const old = this.shown.get(document) ?? new Map<string, Shown>();
    const shown = new Map<string, Shown>();
    for (const list of lists) {
      const range = anchorOf(document, list);
      // VS Code does not move an open thread to a new range's line, so such a list gets a new thread.
      // A line break at a fragment's end would carry its thread off, with no change to its range.
      let place = list.fragment ? `${range.end.line}/${document.lineCount}` : `${range.end.line}`;
      while (shown.has(place)) place += "+";
      const thread = old.get(place)?.thread ?? this.create(document, range);
      old.delete(place);
      shown.set(place, { thread, list });
      if (!thread.range?.isEqual(range)) thread.range = range;
      this.fill(thread, list);
    }
    for (const { thread } of old.values()) thread.dispose();
    if (shown.size > 0) this.shown.set(document, shown);
    else this.shown.delete(document);
  }

  collapsed(): vscode.CommentThread[] {
    const threads = [...this.shown.values()].flatMap((places) => [...places.values()].map(({ thread }) => thread));
    return threads.filter((thread) => thread.collapsibleState === vscode.CommentThreadCollapsibleState.Collapsed);
  }

  /** Takes a thread away, and gives the range by which the server knows its list. */
  remove(thread: vscode.CommentThread): Range {
    for (const places of this.shown.values()) {
      for (const [place, shown] of places) {
        if (shown.thread !== thread) continue;
        places.delete(place);
        thread.dispose();
        return shown.list.range;
      }
    }
    throw new Error("This list is no longer on show.");
  }

  dispose(): void {
    this.controller.dispose();
  }

  private create(document: vscode.TextDocument, range: vscode.Range): vscode.CommentThread {
    const thread = this.controller.createCommentThread(document.uri, range, []);
    thread.label = "Top realizations";
    thread.canReply = false;
    thread.collapsibleState = vscode.CommentThreadCollapsibleState.Expanded;
    return thread;
  }

  private fill(thread: vscode.CommentThread, list: TopList): void {
    const body = new vscode.MarkdownString(listMarkdown(list.lines));
    const name = list.fragment ? "The selected part, best first" : "Best first";
    const before = thread.comments[0]?.body;
    if (typeof before === "object" && before.value === body.value) return;
    const label = "% = how likely, beside the best";
    thread.comments = [{ body, label, mode: vscode.CommentMode.Preview, author: { name, iconPath: this.iconPath } }];
  }
}

/** A thread tints its range, which shows what a fragment is. Any other list hangs from the start of its last line. */
function anchorOf(document: vscode.TextDocument, list: TopList): vscode.Range {
  const range = fromProtocol(list.range);
  if (list.fragment) return range;
  const { lineNumber, firstNonWhitespaceCharacterIndex: column } = document.lineAt(range.end.line);
  return new vscode.Range(lineNumber, column, lineNumber, column);
}
