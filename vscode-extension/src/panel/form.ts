import type { FormMemory, Inputs } from "./messages";
import type { InputField, Meant } from "./protocol";

const mostTemplates = 50;

/** The texts of an `expect` line's arguments, by name. */
export function inputsOfLine(fields: InputField[]): Inputs {
  return Object.fromEntries(fields.flatMap(({ name, value }) => (value === null ? [] : [[name, value]])));
}

/** The values that were typed for each template. An input with none has its example. */
export class Form {
  private typed = new Map<string, Inputs>();
  /** The `expect` line that the cursor is on and whose values were taken, so that they can then be changed. */
  private line: string | null = null;
  private template = "";
  fields: InputField[] = [];

  get memory(): FormMemory {
    return { typed: [...this.typed], line: this.line };
  }

  get isOnLine(): boolean {
    return this.line !== null;
  }

  /** Leaves out the values of inputs that are gone, which come back if an edit restores them. */
  get inputs(): Inputs {
    return Object.fromEntries(Object.entries(this.own).filter(([name]) => this.fields.some((field) => field.name === name)));
  }

  /** With the examples too, which would otherwise give way to the arguments of an `expect` line. */
  get allInputs(): Inputs {
    return { ...Object.fromEntries(this.fields.map(({ name, example }) => [name, example])), ...this.inputs };
  }

  restore({ typed, line }: FormMemory): void {
    this.typed = new Map(typed);
    this.line = line;
  }

  /** Goes to a template. One that stands where the last one did is that one under a new name. */
  turnTo({ location, name, inputs }: Meant, inPlace: boolean): void {
    const template = JSON.stringify([location.uri, name]);
    const { own, template: last } = this;
    this.template = template;
    if (inPlace && !this.typed.has(template)) {
      this.typed.delete(last);
      this.own = own;
    }
    // A half-typed declaration has no inputs for a moment.
    if (inputs.length > 0 || (template !== last && !inPlace)) this.fields = inputs;
  }

  /** Takes the values of the `expect` line at the cursor, when the cursor arrives or they change. */
  follow({ sentence, inputs }: Meant): void {
    const given = inputsOfLine(inputs);
    const line = sentence === null ? null : JSON.stringify([this.template, given]);
    if (line !== null && line !== this.line) this.own = given;
    this.line = line;
  }

  leaveLine(): void {
    this.line = null;
  }

  set(name: string, text: string): void {
    const field = this.fields.find((field) => field.name === name);
    if (!field) return;
    const others = Object.entries(this.own).filter(([other]) => other !== name);
    this.own = Object.fromEntries(text === field.example ? others : [...others, [name, text]]);
  }

  reset(): void {
    this.own = {};
  }

  private get own(): Inputs {
    return this.typed.get(this.template) ?? {};
  }

  private set own(inputs: Inputs) {
    this.typed.delete(this.template);
    if (Object.keys(inputs).length > 0) this.typed.set(this.template, inputs);
    this.typed = new Map([...this.typed].slice(-mostTemplates));
  }
}
