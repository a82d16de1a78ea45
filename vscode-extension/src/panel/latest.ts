/** Runs one task at a time: a new one cancels the last, whose failure then goes unreported. */
export class Latest {
  private running: AbortController | undefined;

  async run(task: (signal: AbortSignal) => Promise<void>, failed: (message: string, error: unknown) => void): Promise<void> {
    this.cancel();
    this.running = new AbortController();
    const { signal } = this.running;
    try {
      await task(signal);
    } catch (error) {
      if (!signal.aborted) failed(error instanceof Error ? error.message : String(error), error);
    }
  }

  cancel(): void {
    this.running?.abort();
  }
}
