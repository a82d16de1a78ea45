import type { Realization } from "../panel/protocol";
import { bar, row, table } from "./dom";
import * as format from "./format";

/** What each feature adds to a sentence's score. */
export function featureTable({ features, score }: Realization): HTMLElement {
  const total = features.reduce((sum, { weighted }) => sum + Math.abs(weighted), 0);
  const rows = features.map((feature) => {
    const { value, weight, weighted } = feature;
    const cells = [format.featureValue(feature, value), format.brief(weight), format.score(weighted)];
    return row(format.featureName(feature), [...cells, bar(total && Math.abs(weighted) / total)], weight === 0 ? "quiet" : undefined);
  });
  rows.push(row("score", ["", "", format.score(score), ""], "total"));
  return table("Score by feature", ["Feature", "Value", "Weight", "Adds", "Share"], rows);
}
