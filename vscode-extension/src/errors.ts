export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A notification turns `[label](target)` into a link, even to a command, and messages quote users' words. */
export function withoutLinks(message: string): string {
  return message.replaceAll("](", "]\u200b(");
}
