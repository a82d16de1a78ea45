import type { Atom, Realization } from "../panel/protocol";
import { copy, copyButton } from "./copy";
import { bar, button, html, Region, step, type Child } from "./dom";
import * as format from "./format";
import { send } from "./host";

/** The ranked list: a grid in which ↑ and ↓ pick a sentence, and ← and → move through its words. */
export class Sentences {
  private list: Realization[] = [];
  /** The selection follows this text when the ranks change. With none, the best is selected. */
  private chosen: string | undefined;
  private readonly grid = new Region(html("div", { role: "grid", "aria-label": "Ranked sentences" }));
  private readonly none = html("p", { class: "quiet" }, "No sentence: every derivation has probability 0, or is too long.");
  private readonly more = button("More sentences", () => send({ type: "moreSentences" }));
  private readonly actions = html("div", { class: "actions" }, this.more, button("Copy all", () => this.copyAll()));
  private readonly legend = html("p", { class: "quiet columns" }, "how likely, beside the best · score");
  readonly element = html("div", { id: "sentences" }, this.legend, this.grid.element, this.none, this.actions);

  constructor(private readonly selectionChanged: () => void) {
    this.grid.element.addEventListener("keydown", (event) => this.press(event));
  }

  get selected(): Realization | undefined {
    return this.list.find(({ text }) => text === this.chosen) ?? this.list[0];
  }

  show(list: Realization[], more: boolean): void {
    this.list = list;
    this.none.hidden = list.length > 0;
    this.actions.hidden = this.legend.hidden = list.length === 0;
    this.more.hidden = !more;
    this.grid.draw([list, this.selected?.text], () => list.map((realization, index) => this.row(realization, index)));
  }

  private row(realization: Realization, index: number): HTMLElement {
    const { score, atoms } = realization;
    const text = written(realization);
    const selected = realization === this.selected;
    const share = 10 ** (score - (this.list[0]?.score ?? score));
    const cell = (name: string, ...children: Child[]) => html("span", { role: "gridcell", class: name }, ...children);
    const relative = html("span", { class: "share", title: "As likely as the best" }, format.percent(share));
    const words = selected && atoms.length > 0 && text !== "" ? atoms.flatMap(link) : [format.sentence(text)];
    const row = html(
      "div",
      { role: "row", "aria-selected": selected, tabindex: selected ? 0 : -1, "data-key": `row ${index}` },
      cell("rank", String(index + 1)),
      cell("text", html("bdi", {}, ...words)),
      cell("score", bar(share), relative, html("span", { title: "Score (log10)" }, format.score(score))),
      cell("copy", copyButton(text, `Copy sentence ${index + 1}`, -1)),
    );
    row.addEventListener("click", () => this.select(index));
    return row;
  }

  private select(index: number): void {
    if (this.list[index] === this.selected) return;
    this.chosen = index === 0 ? undefined : this.list[index]?.text;
    this.selectionChanged();
    this.selectedRow()?.focus();
  }

  private selectedRow(): HTMLElement | null {
    return this.grid.element.querySelector('[aria-selected="true"]');
  }

  private press(event: KeyboardEvent): void {
    const row = this.selectedRow();
    if (!row || !this.selected || event.altKey) return;
    if (event.ctrlKey || event.metaKey) {
      if (event.key === "c" && getSelection()?.isCollapsed !== false) copy(written(this.selected));
      return;
    }
    const stops = [row, ...row.querySelectorAll<HTMLElement>("button, [role=link]")];
    const at = stops.findIndex((stop) => stop === event.target);
    const rank = step(event.key, this.list.indexOf(this.selected), this.list.length, ["ArrowUp"], ["ArrowDown"]);
    const across = step(event.key, at, stops.length, ["ArrowLeft"], ["ArrowRight"]);
    if (rank !== undefined) this.select(rank);
    else if (across !== undefined) stops[across]?.focus();
    else if (event.key === "Enter") stops[at]?.click();
    else return;
    event.preventDefault();
  }

  private copyAll(): void {
    copy(this.list.map(written).join("\n"));
  }
}

function written({ text, prose }: Realization): string {
  return prose ?? text;
}

/** An atom with the space before it. Prose may have dropped it. */
function link({ text, location, space, prose }: Atom, index: number): Child[] {
  if (prose === "") return [];
  const word = html("span", { role: "link", tabindex: -1, title: "Go to source", "data-key": `word ${index}` }, prose ?? text);
  word.addEventListener("click", () => send({ type: "reveal", location }));
  return [space ?? (index > 0 && " "), word];
}
