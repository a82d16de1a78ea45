import { Form } from "./form";
import { Latest } from "./latest";
import { contains, isEmpty, mentions, sameLocation, shiftRange, type Edit } from "./locations";
import { emptyState, nothing, sampleCount, sentenceCount, type Memory, type Result, type State } from "./messages";
import type { Explanation, Location, Meant, Realizations, Samples, Status, Subject, TreeNode } from "./protocol";

export type Request = <R>(method: string, params: object, signal: AbortSignal) => Promise<R>;

/** Decides what to ask the server, and keeps the state that the panel shows. */
export class Preview {
  state: State = emptyState;
  private cursor: Location | undefined;
  /** The expression on show, carried through edits, so that it stays live while the cursor is on no expression. */
  private anchor: Location | undefined;
  /** Nothing has changed since the result on show was asked for. */
  private current = false;
  /** The result on show is final, and no document has been edited since. */
  private settled = false;
  private sentences = sentenceCount.first;
  private samples = sampleCount.first;
  /** The next search takes its question from the `expect` line at the cursor, if there is one. */
  private wantsExpectation = false;
  private readonly tasks = { search: new Latest(), sample: new Latest(), explain: new Latest() };
  /** Apart from the others, since their own edits cancel those. */
  private readonly edits = { remedy: new Latest(), save: new Latest() };
  private readonly form = new Form();

  constructor(
    private readonly request: Request,
    private readonly publish: (change: Partial<State>) => void,
  ) {}

  restore(memory: Memory): void {
    this.anchor = memory.anchor ?? undefined;
    this.form.restore(memory.form);
    this.update(memory);
  }

  askAboutExpectation(): void {
    this.wantsExpectation = true;
    this.form.leaveLine();
    this.current = false;
  }

  /** Shows the expression at the cursor; with none given, at the last one. */
  async follow(cursor?: Location): Promise<void> {
    this.cursor = cursor ?? this.cursor;
    if (!this.current || (cursor && !this.shows(cursor))) return this.refresh();
    if (cursor && this.form.isOnLine) {
      this.form.leaveLine();
      this.update({ form: this.form.memory });
    }
  }

  /** Notes a document's edits, in the order in which they apply. Call `follow` once the typing pauses. */
  edited(uri: string, edits: readonly Edit[]): void {
    this.cancel();
    this.settled = false;
    if (this.state.saving.done) this.update({ saving: emptyState.saving });
    const shift = (at: Location | undefined) => (at?.uri === uri ? { uri, range: edits.reduce(shiftRange, at.range) } : at);
    this.anchor = shift(this.anchor);
    this.cursor = shift(this.cursor);
  }

  moreSentences(): Promise<void> {
    this.sentences = Math.min(2 * this.sentences, sentenceCount.most);
    return this.refresh();
  }

  moreSamples(): Promise<void> {
    this.samples = Math.min(2 * this.samples, sampleCount.most);
    return this.sample();
  }

  ask(question: string): Promise<void> {
    this.update({ question, remedy: emptyState.remedy });
    return this.explain();
  }

  makeBest(): Promise<void> {
    return this.edits.remedy.run(
      async (signal) => {
        if (!this.anchor) return;
        this.update({ remedy: { busy: true, error: null } });
        await this.execute("widl.makeBest", { ...this.anchor, text: this.state.question, inputs: this.state.inputs }, signal);
        this.update({ remedy: emptyState.remedy });
        await this.refresh();
      },
      (error) => {
        this.update({ remedy: { busy: false, error } });
      },
    );
  }

  setInput(name: string, text: string): Promise<void> {
    this.form.set(name, text);
    return this.inputsChanged();
  }

  resetInputs(): Promise<void> {
    this.form.reset();
    return this.inputsChanged();
  }

  /** The new line goes beside the `expect` line at the cursor, which may be in another file than the template. */
  saveExpectation(): Promise<void> {
    return this.edits.save.run(
      async (signal) => {
        const at = this.form.isOnLine ? this.cursor : this.anchor;
        if (!at) return;
        await this.execute("widl.pinBestRealization", { ...at, inputs: this.form.allInputs }, signal);
        this.update({ saving: { done: true, error: null } });
      },
      (error) => {
        this.update({ saving: { done: false, error } });
      },
    );
  }

  mayOpen(location: Location): boolean {
    return this.state.result.value !== null && mentions(this.state.result.value, location);
  }

  cancel(): void {
    this.current = false;
    for (const task of Object.values(this.tasks)) task.cancel();
  }

  private inputsChanged(): Promise<void> {
    this.cancel();
    this.showForm();
    return this.refresh();
  }

  private showForm(): void {
    const { fields, inputs, memory } = this.form;
    if (JSON.stringify(inputs) !== JSON.stringify(this.state.inputs)) {
      this.settled = false;
      this.update({ saving: emptyState.saving, remedy: emptyState.remedy });
    }
    this.update({ fields, inputs, form: memory });
  }

  private shows(cursor: Location): boolean {
    const result = this.state.result.value;
    if (result?.uri !== cursor.uri) return false;
    const { fragment, range, declarationRange } = result.ranking;
    if (fragment) return sameLocation(cursor, { uri: result.uri, range });
    return isEmpty(cursor.range) && contains(declarationRange, cursor.range);
  }

  /** Asks again, whether or not the cursor has moved. */
  refresh(): Promise<void> {
    this.current = false;
    return this.tasks.search.run(
      async (signal) => {
        this.update({ activity: "searching" });
        const { meant, atCursor } = await this.subject(signal);
        if (meant) {
          this.turnTo(meant, atCursor);
          if (await this.searchAt(meant, signal)) return;
        }
        this.cancel();
        this.anchor = undefined;
        this.update({ ...emptyState, form: this.form.memory });
      },
      (message, error) => {
        this.cancel();
        const last = this.state.result.value;
        const isOwn = last?.uri === this.anchor?.uri && last?.ranking.name === this.state.name;
        const [inputError, ownError] = blamesInputs(error) ? [message, null] : [null, message];
        this.update({ activity: "idle", explaining: false, inputError, result: { value: isOwn ? last : null, error: ownError } });
      },
    );
  }

  /** Where the cursor is tied to no expression, the one on show stays, unless that is in another file. */
  private async subject(signal: AbortSignal): Promise<{ meant: Meant | null; atCursor: boolean }> {
    const { cursor, anchor } = this;
    const ask = (at: Location) => this.query<Meant | null>("widl/subject", at, {}, signal);
    if (!cursor) return { meant: anchor ? await ask(anchor) : null, atCursor: false };
    const meant = await ask(cursor);
    return { meant: meant?.guessed && anchor?.uri === cursor.uri ? await ask(anchor) : meant, atCursor: true };
  }

  private turnTo(meant: Meant, atCursor: boolean): void {
    const { location, name, sentence } = meant;
    this.form.turnTo(meant, this.anchor !== undefined && sameLocation(this.anchor, location));
    if (atCursor) this.form.follow(meant);
    this.showForm();
    if (this.anchor?.uri !== location.uri || this.state.name !== name) {
      this.sentences = sentenceCount.first;
      this.samples = sampleCount.first;
      this.update({ samples: nothing, question: "", explanation: nothing, remedy: emptyState.remedy, saving: emptyState.saving });
    }
    const question = (this.wantsExpectation ? sentence : null) ?? this.state.question;
    this.wantsExpectation = false;
    this.anchor = location;
    this.update({ anchor: location, name, question });
  }

  /** Gives false if there is no expression there. */
  private async searchAt({ location: at, inputs: fields }: Meant, signal: AbortSignal): Promise<boolean> {
    const [structure, status] = await Promise.all([
      this.query<(Subject & { root: TreeNode }) | null>("widl/structure", at, {}, signal),
      this.query<Status>("widl/status", at, {}, signal),
    ]);
    if (!structure) return false;
    // The declaration is sound, so it has no inputs but those that the server named.
    this.form.fields = fields;
    this.showForm();

    if (status.state === "loading") this.update({ activity: "loading" });
    const realize = async (quick: boolean) => {
      const ranking = await this.query<Realizations | null>("widl/realizations", at, { k: this.sentences, quick }, signal);
      const more = ranking?.realizations.length === this.sentences && this.sentences < sentenceCount.most;
      if (ranking) this.show({ uri: at.uri, ranking, root: structure.root, more });
      return ranking;
    };
    // For the list on show, a quick answer would be a step back from the final one.
    const first = await realize(!(this.settled && this.shows(at)));
    if (!first) return false;
    await Promise.all([first.final || realize(false), this.sample(), this.explain()]);
    return true;
  }

  private show(result: Result): void {
    const { final } = result.ranking;
    this.current = true;
    this.settled = final;
    this.update({ result: { value: result, error: null }, inputError: null, activity: final ? "idle" : "searching" });
  }

  private sample(): Promise<void> {
    return this.tasks.sample.run(
      async (signal) => {
        if (!this.anchor) return;
        const answer = await this.query<Samples | null>("widl/samples", this.anchor, { count: this.samples }, signal);
        this.update({ samples: { value: answer?.prose ?? answer?.samples ?? null, error: null } });
      },
      (error) => {
        this.update({ samples: { value: this.state.samples.value, error } });
      },
    );
  }

  private explain(): Promise<void> {
    return this.tasks.explain.run(
      async (signal) => {
        let value: Explanation | null = null;
        if (this.anchor && this.state.question.trim() !== "") {
          this.update({ explaining: true });
          value = await this.query<Explanation | null>("widl/explain", this.anchor, { text: this.state.question }, signal);
        }
        this.update({ explaining: false, explanation: { value, error: null } });
      },
      (error) => {
        this.update({ explaining: false, explanation: { value: null, error } });
      },
    );
  }

  private async query<R>(method: string, { uri, range }: Location, params: object, signal: AbortSignal): Promise<R> {
    const answer = await this.request<R>(method, { textDocument: { uri }, range, inputs: this.state.inputs, ...params }, signal);
    // An answer can cross its cancellation on the wire.
    signal.throwIfAborted();
    return answer;
  }

  private execute(command: string, argument: object, signal: AbortSignal): Promise<unknown> {
    return this.request("workspace/executeCommand", { command, arguments: [argument] }, signal);
  }

  private update(change: Partial<State>): void {
    this.state = { ...this.state, ...change };
    this.publish(change);
  }
}

function blamesInputs(error: unknown): boolean {
  return (error as { data?: { parameter?: unknown } } | null)?.data?.parameter === "inputs";
}
