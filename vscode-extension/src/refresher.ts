/** Runs a job soon after it is asked for. Runs never overlap, and a burst of requests shares one. */
export class Refresher {
  private timer: NodeJS.Timeout | undefined;
  private wanted = false;
  private disposed = false;

  constructor(
    private readonly job: () => Promise<void>,
    private readonly delay: number,
    private readonly onError: (error: unknown) => void,
  ) {}

  readonly request = (): void => {
    this.wanted = true;
    if (!this.disposed) this.timer ??= setTimeout(() => void this.run(), this.delay);
  };

  dispose(): void {
    this.disposed = true;
    clearTimeout(this.timer);
  }

  private async run(): Promise<void> {
    this.wanted = false;
    await this.job().catch(this.onError);
    this.finish();
  }

  private finish(): void {
    this.timer = undefined;
    if (this.wanted) this.request();
  }
}
