import type { Comparison, Explanation, Step } from "../panel/protocol";
import { html, quoting, row, table, type Child } from "./dom";
import * as format from "./format";

/** How a sentence that the expression can produce stands against the best, in a line or two. */
export function verdictView(name: string, { outcome, cause }: Explanation, { score, bestScore, bestText, optimal, confidence }: Comparison, bestProse?: string): Child[] {
  const doubt = confidence === undefined ? "was not proved, so a better one may exist" : format.settled(confidence);
  const caveat = optimal ? "" : ` The search ${doubt}.`;
  if (outcome === "best") return [html("p", {}, html("strong", {}, `✓ It is the best of ${name}`), `.${caveat}`)];
  const best = html("q", {}, format.sentence(bestProse ?? bestText));
  if (outcome === "ties") return [html("p", {}, html("strong", {}, `In ${name} it ties`), " with ", best, caveat)];
  return [
    html("p", { class: "cause" }, html("strong", {}, ...quoting(cause ?? ""))),
    html("p", {}, `In ${name} it is ${format.percent(10 ** (score - bestScore))} as likely as the best: `, best, caveat),
  ];
}

/** The numbers behind a verdict. */
export function tablesView(comparison: Comparison): Child[] {
  const { models } = comparison;
  return [
    byFeature(comparison),
    ...models.flatMap(({ name, kind, steps, bestSteps }) => [
      html("h3", {}, `By ${kind === undefined ? "n-gram" : "word"}, in the model ${name}`),
      html("div", { class: "pair" }, bySteps("Yours", steps, kind), bySteps("Best", bestSteps, kind)),
    ]),
    models.length > 0 && html("p", { class: "quiet" }, "≠ marks a step that the other sentence does not have."),
  ];
}

function byFeature({ features, score, bestScore }: Comparison): HTMLElement {
  const rows = features.map((feature) => {
    const { value, bestValue, difference } = feature;
    const cells = [format.featureValue(feature, value), format.featureValue(feature, bestValue), format.signed(difference)];
    return row(format.featureName(feature), cells, difference === 0 ? "quiet" : undefined);
  });
  rows.push(row("score", [format.score(score), format.score(bestScore), format.signed(score - bestScore)], "total"));
  return table("Comparison by feature", ["Feature", "Yours", "Best", "Weighted difference"], rows);
}

function bySteps(whose: string, steps: Step[], kind: string | undefined): HTMLElement {
  const rows = steps.map(({ word, ngram, log10, backoff, unknown, differs }) => {
    const mark = html("span", { class: "differs" }, differs && "≠");
    const total = html("span", { title: `${format.score(log10)}, with the backoff ${format.score(backoff)}` }, format.score(log10 + backoff));
    return row(html("span", {}, mark, word), [html("span", {}, ngram, unknown && html("em", {}, " unknown")), total], differs ? undefined : "quiet");
  });
  const [unit, heading] = kind === undefined ? ["n-gram", "N-gram"] : ["word", "Context"];
  return table(`${whose}, by ${unit}`, [whose, heading, "Score"], rows);
}
