import type { State } from "../panel/messages";
import type { InputField } from "../panel/protocol";
import { button, html, quoting, Region, section } from "./dom";
import { send } from "./host";

type Control = HTMLInputElement | HTMLTextAreaElement;

const hints: Record<InputField["type"], string> = {
  text: "a text",
  number: "a number",
  flag: "a flag",
  list: "a list: JSON, or items with commas between them",
  record: "a record, in JSON",
};

/** The form with a template's values. Its controls outlive updates, so that the caret stays where it is. */
export class InputsForm {
  private controls = new Map<string, Control>();
  private readonly fields = new Region(html("div", { class: "fields" }));
  private readonly save = button("Save as expect", () => send({ type: "saveExpectation" }), { title: "Add a line that expects the best sentence for these values" });
  private readonly reset = button("Use the examples", () => send({ type: "resetInputs" }));
  private readonly saved = html("span", { class: "quiet", role: "status" });
  private readonly problem = new Region(html("div", { id: "input-problem", role: "status" }));
  readonly element = section("inputs", "Inputs", this.fields.element, html("div", { class: "actions" }, this.save, this.reset, this.saved), this.problem.element);

  show({ fields, inputs, inputError, saving, result }: State): void {
    this.element.hidden = fields.length === 0;
    this.fields.draw(fields.map(({ name, type, optional }) => [name, type, optional]), () => {
      this.controls = new Map();
      return fields.map((field) => this.row(field));
    });
    const typed = new Map(Object.entries(inputs));
    for (const { name, example } of fields) this.fill(name, typed.get(name) ?? example);
    this.reset.disabled = fields.every(({ name, example }) => (typed.get(name) ?? example) === example);
    this.save.disabled = inputError !== null || result.error !== null;
    this.saved.textContent = saving.done ? "✓ The file expects this sentence" : "";
    const error = inputError ?? saving.error;
    this.problem.draw(error, () => [error !== null && html("p", { class: "problem" }, ...quoting(error))]);
  }

  private fill(name: string, text: string): void {
    const control = this.controls.get(name);
    // What the host sends back lags behind the typing.
    if (!control || (document.hasFocus() && document.activeElement === control)) return;
    if (control instanceof HTMLInputElement) control.checked = text === "true";
    else if (control.value !== text) control.value = text;
  }

  private row({ name, type, optional }: InputField): HTMLElement {
    const common = { "aria-label": name, "data-key": name, title: hints[type] };
    const control = type === "flag" ? html("input", { ...common, type: "checkbox" }) : textBox({ ...common, placeholder: optional ? "absent" : hints[type] });
    control.addEventListener("input", () => {
      send({ type: "setInput", name, text: control instanceof HTMLInputElement ? String(control.checked) : control.value });
    });
    this.controls.set(name, control);
    return html("label", {}, html("span", {}, name, optional && html("span", { class: "quiet", title: "May be left empty" }, "?")), control);
  }
}

/** A box that grows with its text, and takes a line break only with Shift. */
function textBox(attributes: Record<string, string>): HTMLTextAreaElement {
  const box = html("textarea", { ...attributes, rows: 1, dir: "auto", spellcheck: false });
  box.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && !event.shiftKey && !event.isComposing) event.preventDefault();
  });
  return box;
}
