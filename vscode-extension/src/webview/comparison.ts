import type { Comparison, Explanation, Step } from "../panel/protocol";
import { html, row, table, type Child } from "./dom";
import * as format from "./format";

/** How a sentence that the expression can produce stands against the best. */
export function comparisonView(outcome: Explanation["outcome"], comparison: Comparison): Child[] {
  const { score, bestScore, bestText, optimal, models } = comparison;
  const caveat = optimal ? "" : " The search was not proved, so a better one may exist.";
  const best = html("q", {}, format.sentence(bestText));
  if (outcome === "best") return [html("p", {}, html("strong", {}, "✓ It is the best"), `, with the score ${format.score(score)}.${caveat}`)];
  const verdict = outcome === "ties" ? [html("strong", {}, "It ties"), " with "] : [html("strong", {}, `It loses by ${format.score(bestScore - score)}`), " to "];
  return [
    html("p", {}, ...verdict, best, caveat),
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
