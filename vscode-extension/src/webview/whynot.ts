import type { State } from "../panel/messages";
import type { Mismatch } from "../panel/protocol";
import { comparisonView } from "./comparison";
import { button, html, Region, section, type Child } from "./dom";
import { send } from "./host";

const mostSuggestions = 30;

/** The box that tells why a sentence is rejected, or why it is not the best. */
export class WhyNot {
  private readonly input = html("input", { type: "text", dir: "auto", spellcheck: false, placeholder: "Type a sentence", "aria-label": "Why not this sentence?" });
  private readonly submit = button("Explain", () => this.ask(this.input.value), { class: "primary" });
  private readonly answer = new Region(html("div", { id: "answer", "aria-live": "polite" }));
  readonly element = section("why-not", "Why not this sentence?", html("div", { class: "question" }, this.input, this.submit), this.answer.element);

  constructor() {
    this.input.addEventListener("keydown", ({ key, isComposing }) => {
      if (key === "Enter" && !isComposing) this.ask(this.input.value);
    });
    this.input.addEventListener("input", () => {
      if (this.input.value === "") this.ask("");
    });
  }

  focus(): void {
    this.element.open = true;
    this.input.focus();
    this.input.select();
  }

  show({ explanation: { value, error }, explaining }: State): void {
    this.answer.element.setAttribute("aria-busy", String(explaining));
    this.answer.draw([value, error], () => {
      if (error !== null) return [html("p", { class: "problem" }, error)];
      // VS Code reloads the page when the panel moves to another window.
      if (value && this.input.value === "") this.input.value = value.text;
      if (value?.mismatch) return this.mismatchView(value.text, value.mismatch);
      return value?.comparison ? comparisonView(value.outcome, value.comparison) : [];
    });
    if (document.hasFocus() && document.activeElement === this.input) this.element.scrollIntoView({ block: "nearest" });
  }

  private ask(text: string): void {
    this.input.value = text;
    send({ type: "explain", text });
  }

  private mismatchView(text: string, { matched, expected, couldEnd, respelled }: Mismatch): Child[] {
    const words = text.split(" ");
    const [failing, ...rest] = words.slice(matched);
    const before = words.slice(0, matched);
    const suggest = (label: string, sentence: string) =>
      button(label, () => {
        this.ask(sentence);
        this.input.focus();
      }, { class: "word" });
    const hidden = expected.length - mostSuggestions;
    return [
      html("p", {}, html("strong", {}, "✗ The expression cannot produce it"), failing === undefined ? ": it ends too soon." : `: word ${matched + 1} does not fit.`),
      html("p", { class: "attempt", dir: "auto" }, before.join(" "), " ", html("mark", {}, failing ?? "…"), " ", html("span", { class: "quiet" }, rest.join(" "))),
      html(
        "div",
        { class: "actions", role: "group", "aria-label": "What could come there" },
        "Could come there:",
        ...expected.slice(0, mostSuggestions).map((word) => suggest(word, [...before, word].join(" "))),
        hidden > 0 && html("span", { class: "quiet" }, `and ${hidden} more`),
        couldEnd && suggest("(the end)", before.join(" ")),
      ),
      respelled !== null && html("div", { class: "actions" }, "But for letter case, spacing or apostrophes, it would be:", suggest(respelled, respelled)),
    ];
  }
}
