/** A class given to a range of bytes. */
export interface Mark {
  start: number;
  end: number;
  class: string;
}

/** One line for each mark, in order, so that a failed comparison reads well. */
function describe(text: Buffer, marks: Mark[]): string[] {
  return marks
    .toSorted((a, b) => a.start - b.start || a.end - b.end)
    .map((mark) => {
      const source = text.toString('utf8', mark.start, mark.end);
      // The grammars leave white space at the end of a comment inside it.
      const shown = mark.class === 'comment' ? source.trimEnd() : source;
      return `byte ${mark.start}: ${mark.class} ${JSON.stringify(shown)}`;
    });
}

/** The first few marks that only one side has. */
export function differences(text: Buffer, expected: Mark[], actual: Mark[]): string[] {
  const [wanted, found] = [describe(text, expected), describe(text, actual)];
  const only = (side: string[], other: Set<string>) => side.filter((line) => !other.has(line)).slice(0, 8);
  return [
    ...only(wanted, new Set(found)).map((line) => `missing ${line}`),
    ...only(found, new Set(wanted)).map((line) => `extra ${line}`),
  ];
}
