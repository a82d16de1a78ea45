/** The part of vscode.EventEmitter through which hints are refreshed. */
export interface Refreshes {
  event(listener: () => void): { dispose(): unknown };
  fire(): void;
}

/** Long enough for an answer to leave for the editor first. */
const afterAnswer = 50;

// A repeat must not count as missed, or two editors could keep each other asking for ever.
let repeating = false;

/**
 * VS Code ignores a refresh of inlay hints while it waits for some, which is just when a quick search ends.
 * This repeats such a refresh after the answer.
 */
export async function repeatingMissedRefresh<T>(refreshes: Refreshes | undefined, ask: () => T): Promise<Awaited<T>> {
  let missed = false;
  const listening = refreshes?.event(() => (missed ||= !repeating));
  try {
    return await ask();
  } finally {
    setTimeout(() => {
      listening?.dispose();
      repeating = true;
      if (missed) refreshes?.fire();
      repeating = false;
    }, afterAnswer);
  }
}
