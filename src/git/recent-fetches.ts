type Tips = (string | null)[];

const KEPT_MS = 5_000;

/** Lets callers that want the same branches share a fetch, provided that it began late enough for each of them. */
export class RecentFetches {
  private readonly latest = new Map<string, { beganAt: number; tips: Promise<Tips> }>();

  share(key: string, since: number, fetch: () => Promise<Tips>): Promise<Tips> {
    const earlier = this.latest.get(key);
    if (earlier && earlier.beganAt >= since) return earlier.tips;

    const begun = { beganAt: Date.now(), tips: fetch() };
    const forget = (): void => {
      if (this.latest.get(key) === begun) this.latest.delete(key);
    };
    this.latest.set(key, begun);
    begun.tips.catch(forget);
    setTimeout(forget, KEPT_MS).unref();
    return begun.tips;
  }
}
