import * as vscode from "vscode";
import type { Range } from "vscode-languageclient";
import { about } from "./convert";
import { ListThreads, type TopList } from "./listThreads";
import { Refresher } from "./refresher";
import { isServed, type Server } from "./server";

const storageKey = "topLists";
/** VS Code sends no event when a thread is collapsed. */
const collapsePollMs = 200;

/** Keeps the server's lists of top realizations on show, through its restarts and the window's reloads. */
export function registerTopLists(context: vscode.ExtensionContext, server: Server): void {
  const threads = new ListThreads(context.extensionUri);
  /** The ranges of each document's lists. */
  const remembered = new Map(context.workspaceState.get<[string, Range[]][]>(storageKey, []));
  /** The documents whose lists the running server knows. */
  const restored = new Set<string>();

  function remember(uri: string, ranges: Range[]): void {
    if (JSON.stringify(remembered.get(uri) ?? []) === JSON.stringify(ranges)) return;
    if (ranges.length > 0) remembered.set(uri, ranges);
    else remembered.delete(uri);
    void context.workspaceState.update(storageKey, [...remembered]);
  }

  async function refresh(document: vscode.TextDocument): Promise<void> {
    const { version } = document;
    const uri = document.uri.toString();
    let lists: TopList[];
    try {
      lists = await server.request<TopList[]>("widl/topLists", about(document.uri));
      if (!restored.has(uri)) {
        // An expression that has gone or is broken by now gets no list.
        for (const range of remembered.get(uri) ?? []) await server.execute("widl.showTopRealizations", { uri, range }).catch(server.logError);
        restored.add(uri);
        lists = await server.request<TopList[]>("widl/topLists", about(document.uri));
      }
    } catch (error) {
      server.logError(error);
      threads.draw(document, []);
      return;
    }
    if (document.version !== version || !isServed(document) || document.isClosed) return;
    remember(uri, lists.map((list) => list.range));
    threads.draw(document, vscode.workspace.getConfiguration("widl").get<boolean>("topHints") ? [] : lists);
  }

  const refresher = new Refresher(
    async () => {
      const visible = new Set(vscode.window.visibleTextEditors.map((editor) => editor.document));
      await Promise.all([...visible].filter(isServed).map(refresh));
    },
    30,
    server.logError,
  );

  function hide(thread: vscode.CommentThread): Promise<unknown> {
    return server.execute("widl.hideTopRealizations", { uri: thread.uri.toString(), range: threads.remove(thread) });
  }

  // A collapsed list counts as hidden, so that every way of showing it works again.
  const poll = setInterval(() => threads.collapsed().forEach((thread) => void hide(thread).catch(server.logError)), collapsePollMs);
  context.subscriptions.push(
    threads,
    refresher,
    new vscode.Disposable(() => clearInterval(poll)),
    vscode.commands.registerCommand("widl.closeList", hide),
    server.onDidStart(() => restored.clear()),
    server.onDidChange(refresher.request),
    vscode.window.onDidChangeVisibleTextEditors(refresher.request),
    vscode.workspace.onDidChangeConfiguration(refresher.request),
    vscode.workspace.onDidChangeTextDocument(({ document }) => {
      if (isServed(document)) refresher.request();
    }),
    vscode.workspace.onDidCloseTextDocument((document) => {
      threads.draw(document, []);
      remember(document.uri.toString(), []);
    }),
  );
  refresher.request();
}
