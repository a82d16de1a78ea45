import * as vscode from "vscode";
import type { Server } from "../server";
import { Follower } from "./follower";
import { parseViewMessage, type HostMessage, type Memory, type ViewMessage } from "./messages";
import { page } from "./page";
import { Preview, type Request } from "./preview";

/** An open preview panel: carries messages between its webview and its Preview. */
export class Panel {
  private readonly preview: Preview;
  private readonly follower: Follower;
  private ready = false;
  private wantsQuestion = false;

  constructor(
    private readonly view: vscode.WebviewPanel,
    extension: vscode.Uri,
    server: Server,
  ) {
    const file = (...path: string[]) => vscode.Uri.joinPath(extension, ...path);
    const { webview } = this.view;
    webview.options = { enableScripts: true, localResourceRoots: [file("dist"), file("media")] };
    this.preview = new Preview(cancellable(server), (state) => {
      this.post({ type: "update", state });
    });
    this.follower = new Follower(this.preview, () => this.view.visible);
    const subscriptions = vscode.Disposable.from(
      this.follower,
      webview.onDidReceiveMessage((data: unknown) => {
        const message = parseViewMessage(data);
        if (message) this.receive(message).catch((error: unknown) => vscode.window.showErrorMessage(String(error)));
      }),
      server.onDidChange(() => {
        if (this.view.visible) void this.preview.refresh();
        else this.preview.cancel();
      }),
      this.view.onDidChangeViewState(() => {
        if (this.view.visible) this.follower.schedule();
        else this.preview.cancel();
      }),
    );
    this.view.onDidDispose(() => {
      subscriptions.dispose();
      this.preview.cancel();
    });
    const address = (...path: string[]) => webview.asWebviewUri(file(...path)).toString();
    webview.html = page(address("dist", "webview.js"), address("media", "panel.css"));
  }

  restore(memory: Memory): void {
    this.preview.restore(memory);
    this.follower.schedule();
  }

  show(askWhyNot: boolean): void {
    if (askWhyNot) this.preview.askAboutExpectation();
    this.follower.follow();
    this.view.reveal(undefined, !askWhyNot);
    this.wantsQuestion = askWhyNot;
    this.focusQuestion();
  }

  private focusQuestion(): void {
    if (!this.ready || !this.wantsQuestion) return;
    this.wantsQuestion = false;
    this.post({ type: "focusQuestion" });
  }

  private async receive(message: ViewMessage): Promise<void> {
    switch (message.type) {
      case "ready":
        this.ready = true;
        this.post({ type: "update", state: this.preview.state });
        this.focusQuestion();
        return;
      case "moreSentences":
        return this.preview.moreSentences();
      case "moreSamples":
        return this.preview.moreSamples();
      case "explain":
        return this.preview.ask(message.text);
      case "makeBest":
        await this.preview.makeBest();
        // Undo works where the focus is.
        if (this.preview.state.anchor && this.preview.state.remedy.error === null) await this.follower.jump(this.preview.state.anchor);
        return;
      case "setInput":
        return this.preview.setInput(message.name, message.text);
      case "resetInputs":
        return this.preview.resetInputs();
      case "saveExpectation":
        return this.preview.saveExpectation();
      case "copy":
        return vscode.env.clipboard.writeText(message.text);
      case "reveal":
        if (this.preview.mayOpen(message.location)) await this.follower.jump(message.location);
    }
  }

  private post(message: HostMessage): void {
    if (this.ready) void this.view.webview.postMessage(message);
  }
}

function cancellable(server: Server): Request {
  return async <R>(method: string, params: object, signal: AbortSignal) => {
    const source = new vscode.CancellationTokenSource();
    const cancel = () => {
      source.cancel();
    };
    signal.addEventListener("abort", cancel);
    try {
      return await server.request<R>(method, params, source.token);
    } finally {
      signal.removeEventListener("abort", cancel);
      source.dispose();
    }
  };
}
