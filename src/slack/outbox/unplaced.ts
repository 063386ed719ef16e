import type { Quay } from "../../engine/quay.ts";
import { showAfresh } from "./placement.ts";

const MEMO = "unplaced threads";
/** Each try may cost a few refused calls, out of the 50 a minute that Slack allows. */
const MOST_AT_ONCE = 8;

/** The threads whose questions had nowhere to be posted. Nothing tells Quay when there is a place, so it tries again. */
export class Unplaced {
  private triedAt = 0;

  constructor(private readonly quay: Quay) {}

  add(ownerId: string): void {
    this.quay.store.memos.set(MEMO, [...new Set([...this.owners(), ownerId])]);
  }

  /** One that still has no place goes to the back of the line. */
  retrySome(): void {
    const { store, settings } = this.quay;
    const owners = this.owners();
    if (owners.length === 0 || Date.now() - this.triedAt < settings.pollQuiet) return;
    this.triedAt = Date.now();
    store.transaction(() => {
      store.memos.set(MEMO, owners.slice(MOST_AT_ONCE));
      for (const ownerId of owners.slice(0, MOST_AT_ONCE)) showAfresh(this.quay, ownerId);
    });
  }

  private owners(): string[] {
    return this.quay.store.memos.get<string[]>(MEMO) ?? [];
  }
}
