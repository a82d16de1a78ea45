import { randomInt } from "node:crypto";
import * as vscode from "vscode";
import type { Location } from "vscode-languageclient";
import { about, fromProtocol, toProtocol } from "./convert";
import { messageOf, withoutLinks } from "./errors";
import { newExample } from "./example";
import { Models } from "./models";
import { inputsOfLine } from "./panel/form";
import type { Meant, Samples } from "./panel/protocol";
import { startRename } from "./renameOffers";
import { isServed, type Server } from "./server";

const sampleCount = 20;

export function registerCommands(context: vscode.ExtensionContext, server: Server): void {
  function register(name: string, run: (...args: never[]) => unknown): void {
    const reporting = async (...args: never[]) => {
      try {
        await run(...args);
      } catch (error) {
        void vscode.window.showErrorMessage(withoutLinks(messageOf(error)));
      }
    };
    context.subscriptions.push(vscode.commands.registerCommand(name, reporting));
  }

  function execute(command: string, { uri, range }: vscode.Location): Promise<unknown> {
    return server.execute(command, { uri: uri.toString(), range: toProtocol(range) });
  }

  register("widl.restartServer", () => server.restart());
  register("widl.showLog", () => server.log.show());
  register("widl.realize", () => execute("widl.showTopRealizations", cursor()));
  register("widl.hideList", () => execute("widl.hideTopRealizations", cursor()));
  register("widl.sample", async () => {
    const { uri, range } = cursor();
    const meant = await server.request<Meant | null>("widl/subject", { ...about(uri), range: toProtocol(range) });
    const result = meant && !meant.guessed ? await drawSamples(server, meant) : null;
    if (result === null) throw new Error("Put the cursor in an expression first.");
    const samples = await vscode.workspace.openTextDocument({ language: "plaintext", content: (result.prose ?? result.samples).join("\n") + "\n" });
    await vscode.window.showTextDocument(samples, vscode.ViewColumn.Beside);
  });
  register("widl.newExample", () => newExample(context.extensionUri, "example"));
  register("widl.newTemplate", () => newExample(context.extensionUri, "template"));
  register(startRename, async (given?: Location) => {
    const document = vscode.window.activeTextEditor?.document;
    const place = given ?? (document && server.renameOffers.before(document.uri.toString(), document.version));
    if (place) await vscode.commands.executeCommand("editor.action.rename", [vscode.Uri.parse(place.uri), fromProtocol(place.range).start]);
  });
  const models = new Models(server);
  register("widl.chooseModel", () => models.choose());
  register("widl.useNeuralModel", () => models.useNeural());
  register("widl.trainModel", () => models.train());
}

function drawSamples(server: Server, { location: { uri, range }, inputs }: Meant): Promise<Samples | null> {
  return server.request("widl/samples", { textDocument: { uri }, range, inputs: inputsOfLine(inputs), count: sampleCount, seed: randomInt(2 ** 31) });
}

function cursor(): vscode.Location {
  const editor = vscode.window.activeTextEditor;
  if (!editor || !isServed(editor.document)) throw new Error("Open a .widl file first.");
  return new vscode.Location(editor.document.uri, editor.selection);
}

