import * as vscode from "vscode";
import type { Range } from "vscode-languageclient";
import { about, fromProtocol } from "./convert";
import { Refresher } from "./refresher";
import { isServed, type Server } from "./server";

interface TopList {
  range: Range;
  fragment: boolean;
  lines: { label: string }[];
}

/**
 * Draws the server's lists of top realizations under their expressions. They are comment threads,
 * since nothing else that an extension can make adds lines to an editor without changing the file.
 */
export function registerTopLists(context: vscode.ExtensionContext, server: Server): void {
  const controller = vscode.comments.createCommentController("widl.topLists", "WIDL");
  const threads = new Map<vscode.TextDocument, vscode.CommentThread[]>();
  const iconPath = vscode.Uri.joinPath(context.extensionUri, "media/list.svg");

  function draw(document: vscode.TextDocument, lists: TopList[]): void {
    const shown = threads.get(document) ?? [];
    for (const surplus of shown.splice(lists.length)) surplus.dispose();
    lists.forEach((list, index) => {
      const whole = fromProtocol(list.range);
      // A thread tints its range, which is of use only to show what a fragment is.
      const range = list.fragment ? whole : new vscode.Range(whole.end, whole.end);
      const thread = (shown[index] ??= createThread(document, range));
      if (!thread.range?.isEqual(range)) thread.range = range;
      // A string, unlike a MarkdownString, is shown as it is.
      const body = list.lines.map((line) => line.label).join("\n");
      const name = list.fragment ? "The selected part, scored as a fragment" : "Best first";
      const [old] = thread.comments;
      if (old?.body !== body || old.author.name !== name) {
        thread.comments = [{ body, mode: vscode.CommentMode.Preview, author: { name, iconPath } }];
      }
    });
    if (shown.length > 0) threads.set(document, shown);
    else threads.delete(document);
  }

  function createThread(document: vscode.TextDocument, range: vscode.Range): vscode.CommentThread {
    const thread = controller.createCommentThread(document.uri, range, []);
    thread.label = "Top realizations";
    thread.canReply = false;
    thread.collapsibleState = vscode.CommentThreadCollapsibleState.Expanded;
    return thread;
  }

  async function refresh(document: vscode.TextDocument): Promise<void> {
    const { version } = document;
    const asHints = vscode.workspace.getConfiguration("widl").get("topHints", false);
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
