import { setTimeout as sleep } from "node:timers/promises";
import { timed } from "./figures.ts";
import type { Scene } from "./scene.ts";

const HELP_EVERY_MS = 200;

/** Times commands, once each, and keeps the milliseconds by name. A command that is refused is an error. */
export class Timings {
  readonly taken = new Map<string, number>();
  slowestHelp = 0;

  constructor(private readonly scene: Scene) {}

  note(name: string, ms: number, remark?: string): void {
    this.taken.set(remark ? `${name} (${remark})` : name, ms);
  }

  async cli(words: string, remark?: string): Promise<void> {
    this.note(`quay ${words}`, await timed(() => this.scene.quay.run(...words.split(" "))), remark);
  }

  /** Until Slack has the response. */
  async slack(words: string, method = "response_url", remark?: string): Promise<void> {
    this.note(`/quay ${words}`, await this.scene.answered(method, () => this.scene.ada.send(words)), remark);
  }

  /** Waits for all of the work, and meanwhile sees how long someone in Slack would wait for a response. */
  async askingForHelp<Result>(work: Promise<Result>[]): Promise<Result[]> {
    const all = Promise.all(work);
    do {
      const ms = await this.scene.answered("response_url", () => this.scene.ada.send("help"));
      this.slowestHelp = Math.max(this.slowestHelp, ms);
    } while (await Promise.race([all.then(() => false), sleep(HELP_EVERY_MS, true)]));
    return all;
  }

  /** Until the last event that the command causes, since not every one of them gets a response. */
  async change(words: string, remark?: string): Promise<void> {
    const { scene } = this;
    await scene.quiet();
    const began = Date.now();
    const responses = await scene.ada.send(words);
    await scene.quiet();
    const [last] = scene.query<{ at: number }>("SELECT at FROM events ORDER BY id DESC LIMIT 1");
    if (!last || last.at < began) throw new Error(`/quay ${words} changed nothing: ${responses[0]?.text}`);
    this.note(`/quay ${words}`, last.at - began, remark);
  }
}
