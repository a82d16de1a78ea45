import type { State } from "../panel/messages";
import type { Explanation, Mismatch } from "../panel/protocol";
import { tablesView, verdictView } from "./comparison";
import { button, html, quoting, Region, section, type Child } from "./dom";
import { send } from "./host";

/** The box that tells why a sentence is rejected, or why it is not the best. */
export class WhyNot {
  private readonly input = html("input", { type: "text", dir: "auto", spellcheck: false, placeholder: "Type a sentence", "aria-label": "Why not this sentence?" });
  private readonly submit = button("Explain", () => this.ask(this.input.value), { class: "primary" });
  private readonly answer = new Region(html("div", { id: "answer", "aria-live": "polite" }));
  private readonly makeBest = button("Make this the best", () => send({ type: "makeBest" }), { title: "Change the weights as little as it takes" });
  private readonly obstacle = new Region(html("div", { id: "obstacle", "aria-live": "polite" }));
  private readonly tables = new Region();
  /** Outside the regions, so that it stays open or shut while its contents change. */
  private readonly numbers = html("details", { id: "numbers" }, html("summary", {}, "The numbers"), this.tables.element);
  private question = "";
  readonly element = section(
    "why-not",
    "Why not this sentence?",
    html("div", { class: "question" }, this.input, this.submit),
    this.answer.element,
    this.makeBest,
    this.obstacle.element,
    this.numbers,
  );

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

  show({ explanation: { value, error }, explaining, question, remedy, name, result }: State): void {
    // The host sets it after a reload, and from an `expect` line.
    if (question !== this.question) this.input.value = this.question = question;
    const subject = result.value?.ranking.fragment ? "the selection" : name === null ? "this expression" : `$${name}`;
    const read = value?.reading ?? value;
    this.answer.element.setAttribute("aria-busy", String(explaining));
    this.answer.draw([value, error, subject], () => {
      if (error !== null) return [html("p", { class: "problem" }, error)];
      const spelled = value?.prose ?? read?.text;
      const spelling = value?.mismatch?.respelled != null && spelled !== value.text && html("p", { class: "quiet" }, "Read as the expression spells it: ", html("q", {}, spelled));
      if (read?.mismatch) return [spelling, ...this.mismatchView(subject, read, read.mismatch)];
      return read?.comparison ? [...verdictView(subject, read, read.comparison, value?.bestProse), spelling] : [];
    });
    const beaten = read?.outcome === "loses" || read?.outcome === "ties";
    this.makeBest.hidden = this.numbers.hidden = !beaten;
    this.makeBest.disabled = remedy.busy;
    this.obstacle.draw([remedy.error, beaten], () => [beaten && remedy.error !== null && html("p", { class: "problem" }, ...quoting(remedy.error))]);
    this.tables.draw(read?.comparison, () => (read?.comparison ? tablesView(read.comparison) : []));
    if (document.hasFocus() && document.activeElement === this.input) this.element.scrollIntoView({ block: "nearest" });
  }

  private ask(text: string): void {
    this.input.value = this.question = text;
    send({ type: "explain", text });
  }

  private mismatchView(name: string, { text, summary }: Explanation, { matched, expected, repairs, couldEnd, tooLong }: Mismatch): Child[] {
    const verdict = html("strong", {}, `✗ ${name} cannot produce it`);
    if (tooLong || (expected.length === 0 && !couldEnd)) return [html("p", {}, verdict, `: ${summary}.`)];
    const words = text.split(" ");
    const [failing, ...rest] = words.slice(matched);
    const before = words.slice(0, matched);
    const suggest = (label: string, sentence: string) =>
      button(label, () => {
        this.ask(sentence);
        this.input.focus();
      }, { class: "word" });
    const hidden = expected.length - repairs.length;
    return [
      html("p", {}, verdict, failing === undefined ? ": it ends too soon." : `: word ${matched + 1} does not fit.`),
      html("p", { class: "attempt", dir: "auto" }, before.join(" "), " ", html("mark", {}, failing ?? "…"), " ", html("span", { class: "quiet" }, rest.join(" "))),
      html(
        "div",
        { class: "actions", role: "group", "aria-label": "What could come there" },
        "Could come there:",
        ...repairs.map((sentence, index) => suggest(expected[index] ?? "", sentence)),
        hidden > 0 && html("span", { class: "quiet" }, `and ${hidden} more`),
        couldEnd && suggest("(the end)", before.join(" ")),
      ),
    ];
  }
}
