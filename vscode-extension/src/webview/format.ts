import type { Feature } from "../panel/protocol";

export function score(value: number): string {
  return value.toFixed(3).replace(/^-(?=[0.]*$)/, "").replace("-", "−");
}

export function signed(value: number): string {
  return (value >= 0.0005 ? "+" : "") + score(value);
}

/** Up to three significant digits. */
export function brief(value: number): string {
  const rounded = Number(value.toPrecision(3));
  return (rounded !== 0 && Math.abs(rounded) < 0.001 ? rounded.toExponential() : String(rounded)).replace("-", "−");
}

/** A choice's weights. Several columns are padded to two decimals, so that those of its neighbours line up. */
export function weightsText(weights: number[]): string {
  const padded = (weight: number) => (Number(weight.toFixed(2)) === Number(weight.toPrecision(3)) ? weight.toFixed(2) : brief(weight));
  return weights.map(weights.length > 1 ? padded : brief).join("  ");
}

/** A probability from its log10, which may be too small for a number. */
export function probability(log10: number): string {
  return log10 < -300 ? `1e−${Math.round(-log10)}` : brief(10 ** log10);
}

export function percent(share: number): string {
  return share < 0.01 ? "<1%" : `${Math.round(100 * share)}%`;
}

export function count(n: number, noun: string): string {
  return `${n.toLocaleString("en")} ${noun}${n === 1 ? "" : "s"}`;
}

export function sentence(text: string): string {
  return text === "" ? "(no words)" : text;
}

export function featureName({ kind, name }: Feature): string {
  return kind === "model" ? `model ${name}` : name;
}

export function featureValue({ kind }: Feature, value: number): string {
  return kind === "words" || kind === "phrases" ? String(value) : score(value);
}

/** A search's stop at a p-admissible bound. p is rounded down, so that it never reads as a proof. */
export function settled(p: number): string {
  return `settled at p = ${Math.floor(p * 1e4 + 1e-9) / 1e4}`;
}
