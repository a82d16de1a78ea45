import * as vscode from "vscode";
import { about, fromProtocol } from "./convert";
import { messageOf } from "./errors";
import type { Server } from "./server";
import { TestTree, type Expectation } from "./testTree";

const marks = { pass: "✓", fail: "✗", undecided: "?" };

/** Puts the workspace's `expect` lines in the Testing view. */
export function registerTesting(context: vscode.ExtensionContext, server: Server): void {
  const controller = vscode.tests.createTestController("widl", "WIDL");
  const tree = new TestTree(controller, server);
  controller.refreshHandler = tree.discover;
  context.subscriptions.push(controller, tree);

  async function runFile(run: vscode.TestRun, request: vscode.TestRunRequest, file: vscode.TestItem): Promise<void> {
    const { uri } = file;
    const wanted = [...file.children].map(([, item]) => item).filter((item) => isWanted(request, item));
    if (!uri || wanted.length === 0) return;
    // An edit that the tree has yet to follow gives an item another id.
    const labels = new Set(wanted.map(({ label }) => label));
    for (const item of wanted) run.started(item);
    try {
      const results = await server.request<Expectation[]>("widl/expectations", { ...about(uri), run: true }, run.token);
      for (const [item, { outcome, message = "", range }] of tree.update(uri, results)) {
        if (!isWanted(request, item) && !labels.has(item.label)) continue;
        const place = `${file.label}:${range.start.line + 1}`;
        run.appendOutput(`${marks[outcome ?? "undecided"]} ${printable(`${place}: ${item.label}: ${message}`)}\r\n`, undefined, item);
        const report = new vscode.TestMessage(message);
        report.location = new vscode.Location(uri, fromProtocol(range));
        if (outcome === "pass") run.passed(item);
        else if (outcome === "fail") run.failed(item, report);
        else run.errored(item, report);
      }
    } catch (error) {
      if (run.token.isCancellationRequested) return;
      run.appendOutput(`${marks.undecided} ${printable(`${file.label}: ${messageOf(error)}`)}\r\n`);
      for (const item of wanted) run.errored(item, new vscode.TestMessage(messageOf(error)));
    }
  }

  controller.createRunProfile("Check expectations", vscode.TestRunProfileKind.Run, async (request) => {
    const run = controller.createTestRun(request);
    for (const [, file] of [...controller.items]) {
      if (!run.token.isCancellationRequested) await runFile(run, request, file);
    }
    run.end();
  });
}

/** The output is a terminal, which would obey control characters in users' words. */
function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, "\uFFFD");
}

function isWanted({ include, exclude = [] }: vscode.TestRunRequest, item: vscode.TestItem): boolean {
  const covers = (chosen: vscode.TestItem) => chosen === item || chosen === item.parent;
  return (include?.some(covers) ?? true) && !exclude.some(covers);
}
