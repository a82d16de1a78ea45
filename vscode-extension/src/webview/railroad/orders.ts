import type { Distribution } from "../../panel/protocol";
import { probability } from "../format";

const mostListed = 6;

/** An interleave's weights in words, a phrase for each kind of merge. Lanes count from 1, from the top. */
export function describeOrders(distribution: Distribution | null | undefined): string[] {
  if (!distribution) return [];
  const { listed, omitted, otherLog10, penalized, shuffleLog10 } = distribution;
  const weights = (log10: number[]) => log10.map(probability).join(" ");
  const shown = listed.slice(0, mostListed);
  const phrases = shown.map(({ order, log10 }) => `lanes ${order.map((index) => index + 1).join(" ")} → ${weights(log10) || "0"}`);
  const rest = omitted + listed.length - shown.length;
  if (rest > 0) phrases.push(`${rest} more listed`);
  if (otherLog10.length > 0) {
    const each = listed.length > 0 ? "each other order" : "each order";
    phrases.push(`${each} → ${weights(otherLog10)}${penalized ? ", less the further it moves" : ""}`);
  }
  phrases.push(shuffleLog10.length > 0 ? `each shuffle → ${weights(shuffleLog10)}` : "no shuffles");
  return phrases;
}
