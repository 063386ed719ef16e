import type { AgentLimit } from "../core/job.ts";
import type { Run } from "../core/run.ts";
import { notices } from "../core/wording/notices.ts";
import type { Store } from "../store/store.ts";
import { owe } from "./owe.ts";
import type { Quay } from "./quay.ts";

export interface AgentPause {
  cause: string;
  since: number;
  probes: number;
  /** When one run may next try the agent on behalf of all. */
  probeAt: number;
}

const FIRST_PROBE_MS = 5_000;
const LONGEST_GAP_MS = 15 * 60_000;

export function isPaused(store: Store): boolean {
  return store.memos.get<boolean>("paused") ?? false;
}

export function isReviewBackedUp(store: Store): boolean {
  return store.memos.get<boolean>("review backed up") ?? false;
}

/** Has the queue looked at again whenever the pull requests awaiting review reach their cap, or fall below it. */
export function noteReviewBacklog({ store, settings: { maxAwaitingReview: cap } }: Quay): void {
  const isBackedUp = cap !== null && store.schedule.inState("done").length >= cap;
  if (isBackedUp === isReviewBackedUp(store)) return;
  store.transaction(() => {
    store.memos.set("review backed up", isBackedUp);
    store.schedule.wakeAll(Date.now());
  });
}

export function agentPauses(store: Store): Record<string, AgentPause> {
  return store.memos.get("paused agents") ?? {};
}

/** Stops, or allows again, the start of new attempts. False if that was already so. */
export function setPaused({ store, doorbell }: Pick<Quay, "store" | "doorbell">, paused: boolean): boolean {
  return store.transaction(() => {
    const hadPausedAgents = !paused && Object.keys(agentPauses(store)).length > 0;
    if (isPaused(store) === paused && !hadPausedAgents) return false;
    store.memos.set("paused", paused);
    if (!paused) store.memos.remove("paused agents");
    store.schedule.wakeAll(Date.now());
    doorbell.ring();
    return true;
  });
}

/** The first run to meet a limit pauses the agent for all of them, and gives the one notice. */
export function pauseAgent(quay: Quay, run: Run, agent: string, limit: AgentLimit, said: string): void {
  const { store } = quay;
  if (agentPauses(store)[agent]) return;
  const cause = quay.redact(said);
  const now = Date.now();
  setAgentPause(store, agent, { cause, since: now, probes: 0, probeAt: now + FIRST_PROBE_MS });
  store.schedule.wakeAll(now);
  const item = store.workItems.get(run.workItemId);
  owe(quay, item, run.taskId, { kind: "post_notice", notice: notices.agentPaused(agent, limit, cause) });
}

export function noteProbe(store: Store, agent: string, pause: AgentPause): void {
  const probes = pause.probes + 1;
  const gap = Math.min(FIRST_PROBE_MS * 3 ** probes, LONGEST_GAP_MS);
  setAgentPause(store, agent, { ...pause, probes, probeAt: Date.now() + gap });
}

/** A job that began before the pause says nothing about whether the limit has lifted. */
export function resumeAgent(store: Store, agent: string, jobStartedAt: number): void {
  const { [agent]: pause, ...others } = agentPauses(store);
  if (!pause || jobStartedAt < pause.since) return;
  store.memos.set("paused agents", others);
  store.schedule.wakeAll(Date.now());
}

function setAgentPause(store: Store, agent: string, pause: AgentPause): void {
  store.memos.set("paused agents", { ...agentPauses(store), [agent]: pause });
}
