import * as vscode from "vscode";
import type { Range } from "vscode-languageclient";

export function fromProtocol({ start, end }: Range): vscode.Range {
  return new vscode.Range(start.line, start.character, end.line, end.character);
}

export function toProtocol({ start, end }: vscode.Range): Range {
  return { start: { line: start.line, character: start.character }, end: { line: end.line, character: end.character } };
}

export function about(uri: vscode.Uri): { textDocument: { uri: string } } {
  return { textDocument: { uri: uri.toString() } };
}
