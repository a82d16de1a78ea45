import type { State } from "../panel/messages";
import type { Realizations } from "../panel/protocol";
import { html, Region } from "./dom";
import * as format from "./format";

const factsMeaning =
  "A derivation is one way to choose and order the words. The width is how many parts can be interleaved at once; more is slower to search.";

/** The expression's name and measures, how sure the list is, and any error. */
export class Header {
  private readonly title = new Region(html("h1"));
  private readonly mark = new Region(html("span", { id: "mark", role: "status" }));
  private readonly facts = new Region(html("p", { class: "facts quiet", title: factsMeaning }));
  private readonly problem = new Region(html("div", { id: "problem", role: "status" }));
  readonly element = html("header", {}, this.title.element, this.mark.element, this.facts.element, this.problem.element);

  show({ result: { value, error }, inputError, activity, anchor, name: meant }: State): void {
    const ranking = value?.ranking;
    const name = ranking ? (ranking.name ?? "expression") : (meant ?? (anchor ? "expression" : "WIDL preview"));
    this.title.draw([name, ranking?.fragment], () => [ranking?.fragment && html("span", { class: "quiet" }, "selection in "), name]);
    const mark = markOf(ranking, activity, error ?? inputError);
    this.mark.draw(mark, () => [mark && html("span", { class: `mark ${mark.kind}`, title: mark.meaning }, mark.text)]);
    const facts = value ? factsOf(value.uri, value.ranking) : "";
    this.facts.draw(facts, () => [facts]);
    this.problem.draw(error, () => [error !== null && html("p", { class: "problem" }, error)]);
  }
}

function markOf(ranking: Realizations | undefined, activity: State["activity"], error: string | null) {
  if (activity === "loading") return { kind: "busy", text: "loading the model…", meaning: "The search starts once the model is loaded." };
  if (!ranking) return undefined;
  if (error !== null) return { kind: "warning", text: "⚠ out of date", meaning: "This is the last result from before the error." };
  if (ranking.optimal) return { kind: "proved", text: "✓ proved best", meaning: "No sentence outside this list scores higher." };
  if (ranking.confidence !== undefined) {
    return { kind: "proved", text: format.settled(ranking.confidence), meaning: "Not proved: each sentence that was not scored loses with that probability." };
  }
  if (!ranking.final) return { kind: "busy", text: "searching…", meaning: "These are the best found so far." };
  if (ranking.gap === null) return { kind: "warning", text: "not proved", meaning: "A better sentence may exist." };
  const gap = format.score(ranking.gap);
  return { kind: "warning", text: `not proved, gap ${gap}`, meaning: `The true best scores at most ${gap} more than the first.` };
}

function factsOf(uri: string, { metrics }: Realizations): string {
  const file = decodeURIComponent(uri.slice(uri.search(/[^/:]*$/)));
  if (!metrics) return file;
  const { size, shortest, longest, width, cost } = metrics;
  const words = (shortest === longest ? "" : `${shortest}–`) + format.count(longest, "word");
  return [file, `${size} derivation${size === "1" ? "" : "s"}`, words, `width ${width}`, `${cost} search cost`]
    .map((fact) => fact.replaceAll(" ", "\u00a0"))
    .join("\u00a0· ");
}
