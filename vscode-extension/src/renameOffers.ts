import type { Command } from "vscode";
import type { Location } from "vscode-languageclient";

export const startRename = "widl.startRename";

/**
 * VS Code may drop the arguments of a code action's command as soon as the action's edit has changed the document.
 * So the rename that follows Extract goes with no arguments, and its place is kept here.
 */
export class RenameOffers {
  private offers: { uri: string; version: number; place: Location }[] = [];

  /** Takes the place out of the actions that are offered for a version of a document. */
  keep(actions: { command?: Command | string }[], uri: string, version: number): void {
    for (const { command } of actions) {
      if (typeof command !== "object" || command.command !== startRename) continue;
      const place = command.arguments?.pop() as Location;
      // The edit itself prompts a new offer, which may come before the command runs.
      const earlier = this.offers.filter((offer) => offer.uri === uri && offer.version < version);
      this.offers = [...earlier.slice(-1), { uri, version, place }];
    }
  }

  /** Gives the place that was last offered before the edit that led to a version. */
  before(uri: string, version: number): Location | undefined {
    return this.offers.findLast((offer) => offer.uri === uri && offer.version < version)?.place;
  }
}
