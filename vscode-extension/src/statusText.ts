/** The result of `widl/status`. */
export interface Status {
  state: "loading" | "ready" | "broken";
  message: string | null;
  config: string | null;
  models: { name: string; uri: string | null; weight: number; kind: "ngram" | "syntax" | "neural" | "coherence" | null; order: number | null }[];
}

const embeddedNames: Record<string, string> = { builtin: "built-in English", "builtin-syntax": "syntax" };

export function describeStatus(status: Status, trusted: boolean): { text: string; tooltip: string } {
  if (status.state === "broken") return { text: "$(error) WIDL: cannot realize", tooltip: status.message ?? "" };
  const models = status.models.map((model) => ({ ...model, name: (model.uri === null && embeddedNames[model.name]) || model.name }));
  const names = models.map((model) => model.name).join(" + ") || "no model";
  const icon = status.state === "loading" ? "$(sync~spin) " : "";
  const lines = models.map(({ name, kind, order, weight }) => `${name}: ${order === null ? (kind ?? "loading") : `${order}-gram`}, weight ${weight}`);
  if (models.length === 0) lines.push("Only the expression's weights rank its texts.");
  if (!trusted) lines.push("In Restricted Mode, the files of models that widl.toml names are not read.");
  else lines.push(status.config === null ? "Click to choose or train another model." : "Click to open widl.toml.");
  // The status bar reads `$(name)` as an icon.
  return { text: `${icon}WIDL: ${names.replaceAll("$(", "\\$(")}`, tooltip: lines.join("\n") };
}
