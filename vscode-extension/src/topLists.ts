import * as vscode from "vscode";
import type { Range } from "vscode-languageclient";
import { about, fromProtocol } from "./convert";
import { listMarkdown, type ListLine } from "./listText";
import { Refresher } from "./refresher";
import { isServed, type Server } from "./server";

interface TopList {
  range: Range;
  fragment: boolean;
  lines: ListLine[];
}

/**
 * Draws the server's lists of top realizations under their expressions. They are comment threads,
 * since nothing else that an extension can make adds lines to an editor without changing the file.
 */
export function registerTopLists(context: vscode.ExtensionContext, server: Server): void {
  const controller = vscode.comments.createCommentController("widl.topLists", "WIDL");
  const threads = new Map<vscode.TextDocument, Map<string, vscode.CommentThread>>();
  const iconPath = vscode.Uri.joinPath(context.extensionUri, "media/list.svg");

  function draw(document: vscode.TextDocument, lists: TopList[]): void {
    const old = threads.get(document) ?? new Map<string, vscode.CommentThread>();
    const shown = new Map<string, vscode.CommentThread>();
    for (const list of lists) {
      const range = anchorOf(document, list);
      // VS Code does not move an open thread to a new range's line, so such a list gets a new thread.
      // A line break at a fragment's end would carry its thread off, with no change to its range.
      let place = list.fragment ? `${range.end.line}/${document.lineCount}` : `${range.end.line}`;
      while (shown.has(place)) place += "+";
      const thread = old.get(place) ?? createThread(document, range);
      old.delete(place);
      shown.set(place, thread);
      if (!thread.range?.isEqual(range)) thread.range = range;
      fill(thread, list);
    }
    for (const thread of old.values()) thread.dispose();
    if (shown.size > 0) threads.set(document, shown);
    else threads.delete(document);
  }

  function createThread(document: vscode.TextDocument, range: vscode.Range): vscode.CommentThread {
    const thread = controller.createCommentThread(document.uri, range, []);
    thread.label = "Top realizations";
    thread.canReply = false;
    thread.collapsibleState = vscode.CommentThreadCollapsibleState.Expanded;
    return thread;
  }

  function fill(thread: vscode.CommentThread, list: TopList): void {
    const body = new vscode.MarkdownString(listMarkdown(list.lines));
    const name = list.fragment ? "The selected part, best first" : "Best first";
    const before = thread.comments[0]?.body;
    if (typeof before === "object" && before.value === body.value) return;
    thread.comments = [{ body, mode: vscode.CommentMode.Preview, author: { name, iconPath } }];
  }

  async function refresh(document: vscode.TextDocument): Promise<void> {
    const { version } = document;
    const asHints = vscode.workspace.getConfiguration("widl").get<boolean>("topHints");
    const lists = asHints ? [] : await server.request<TopList[]>("widl/topLists", about(document.uri)).catch(noLists);
    if (document.version === version && isServed(document) && !document.isClosed) draw(document, lists);
  }

  function noLists(error: unknown): TopList[] {
    server.logError(error);
    return [];
  }

  const refresher = new Refresher(
    async () => {
      const visible = new Set(vscode.window.visibleTextEditors.map((editor) => editor.document));
      await Promise.all([...visible].filter(isServed).map(refresh));
    },
    30,
    server.logError,
  );
  context.subscriptions.push(
    controller,
    refresher,
    server.onDidChange(refresher.request),
    vscode.window.onDidChangeVisibleTextEditors(refresher.request),
    vscode.workspace.onDidChangeConfiguration(refresher.request),
    vscode.workspace.onDidChangeTextDocument(({ document }) => {
      if (isServed(document)) refresher.request();
    }),
    vscode.workspace.onDidCloseTextDocument((document) => draw(document, [])),
  );
}

/** A thread tints its range, which shows what a fragment is. Any other list hangs from the start of its last line. */
function anchorOf(document: vscode.TextDocument, list: TopList): vscode.Range {
  const range = fromProtocol(list.range);
  if (list.fragment) return range;
  const { lineNumber, firstNonWhitespaceCharacterIndex: column } = document.lineAt(range.end.line);
  return new vscode.Range(lineNumber, column, lineNumber, column);
}
