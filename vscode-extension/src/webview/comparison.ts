import type { Comparison, Explanation, Step } from "../panel/protocol";
import { html, quoting, row, table, type Child } from "./dom";
import * as format from "./format";

/** How a sentence that the expression can produce stands against the best, in a line or two. */
export function verdictView(name: string, { outcome, cause }: Explanation, { score, bestScore, bestText, optimal }: Comparison, bestProse?: string): Child[] {
  const caveat = optimal ? "" : " The search was not proved, so a better one may exist.";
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
    ...models.flatMap(({ name, steps, bestSteps }) => [
      html("h3", {}, `By n-gram, in the model ${name}`),
      html("div", { class: "pair" }, byNgram("Yours", steps), byNgram("Best", bestSteps)),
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

function byNgram(whose: string, steps: Step[]): HTMLElement {
  const rows = steps.map(({ word, ngram, log10, backoff, unknown, differs }) => {
    const mark = html("span", { class: "differs" }, differs && "≠");
    const total = html("span", { title: `${format.score(log10)}, with the backoff ${format.score(backoff)}` }, format.score(log10 + backoff));
    return row(html("span", {}, mark, word), [html("span", {}, ngram, unknown && html("em", {}, " unknown")), total], differs ? undefined : "quiet");
  });
  return table(`${whose}, by n-gram`, [whose, "N-gram", "Score"], rows);
}
