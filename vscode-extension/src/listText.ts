/** A line of a `widl/topLists` list: a ranked text, or a caveat that the tooltip explains. */
export interface ListLine {
  label: string;
  tooltip: string;
}

/** Gives a numbered Markdown list, in which a long sentence wraps under its own start. */
export function listMarkdown(lines: ListLine[]): string {
  return lines
    .map(({ label, tooltip }) => {
      const [, rank, text] = /^(\d+)\. (.*)$/s.exec(label) ?? [];
      if (rank === undefined || text === undefined) return `\n${literal(`${label} ${tooltip}`)}`;
      return `${rank}. ${literal(text)}`;
    })
    .join("\n");
}

// MarkdownString.appendText will not do: its no-break spaces keep a sentence from wrapping.
function literal(text: string): string {
  return text.replace(/\s+/g, " ").replace(/[!-/:-@[-`{-~]/g, "\\$&");
}
