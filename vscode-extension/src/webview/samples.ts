import { sampleCount, type Answer } from "../panel/messages";
import { copy, copyButton } from "./copy";
import { button, html, Region, section } from "./dom";
import * as format from "./format";
import { send } from "./host";

export class Samples {
  private texts: string[] = [];
  private readonly list = new Region();
  private readonly more = button("More samples", () => send({ type: "moreSamples" }));
  readonly element = section(
    "samples",
    "Random samples",
    this.list.element,
    html("div", { class: "actions" }, this.more, button("Copy all", () => copy(this.texts.join("\n")))),
  );

  show({ value, error }: Answer<string[]>): void {
    this.texts = value ?? [];
    this.more.hidden = this.texts.length >= sampleCount.most;
    const item = (text: string, index: number) =>
      html("li", {}, html("bdi", {}, format.sentence(text)), copyButton(text, `Copy sample ${index + 1}`));
    this.list.draw([value, error], () => [
      error !== null && html("p", { class: "problem" }, error),
      html("ul", { "aria-label": "Samples" }, ...this.texts.map(item)),
    ]);
  }
}
