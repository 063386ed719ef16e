import { messageOf } from "../core/errors.ts";
import type { JobEnding, JobResult } from "../core/job.ts";
import { ADAPTERS } from "./agents/adapter.ts";
import { emptyResult } from "./results.ts";
import { runAgent } from "./steps/agent.ts";
import { prepareWorktree } from "./steps/checkout.ts";
import { commitWork, handOver, noteUnreported } from "./steps/save.ts";
import { runTests } from "./steps/tests.ts";
import { agentOf } from "./variables.ts";
import type { Workshop } from "./workshop.ts";

const REPOSITORY_LOST: JobEnding = {
  kind: "crashed",
  cause: "The worktree's repository was deleted while the agent ran. The files that were left have been committed.",
};

/** Runs a job's steps in order. A step that fails or is stopped keeps what the earlier ones achieved. */
export async function attempt(shop: Workshop): Promise<JobResult> {
  const { job } = shop;
  const result = emptyResult({ kind: "finished" });
  let isSaved = false;
  try {
    const agent = agentOf(shop.order);
    if (job.agent && !agent) throw new Error(`There is no agent named "${job.agent.name}" in config.yml.`);
    let [state, adapter] = await Promise.all([prepareWorktree(shop), agent && ADAPTERS[agent.kind]()]);
    if (adapter) {
      noteUnreported(shop, { start: job.start, committed: false });
      Object.assign(result, await runAgent(shop, adapter.converse));
      shop.log.heading("Saving the work");
      state = await commitWork(shop, job.start);
      if (state.repositoryLost && result.ending.kind === "finished") result.ending = REPOSITORY_LOST;
    }
    result.unresolved = state.unresolved;
    result.leftOut = state.leftOut;
    const isResolved = state.unresolved.length === 0;
    if (adapter || isResolved) Object.assign(result, await handOver(shop, state.head));
    isSaved = adapter !== undefined;
    if (isResolved && result.ending.kind === "finished") result.tests = await runTests(shop, state);
  } catch (error) {
    result.ending = shop.stopping.aborted ? { kind: "stopped" } : { kind: "fault", cause: messageOf(error) };
  }
  if (isSaved) noteUnreported(shop, null);
  return redacted(result, (text) => shop.log.clean(text));
}

function redacted(result: JobResult, clean: (text: string) => string): JobResult {
  const ending = { ...result.ending };
  if ("cause" in ending) ending.cause = clean(ending.cause);
  if ("text" in ending) ending.text = clean(ending.text);
  return { ...result, ending, summary: result.summary && clean(result.summary) };
}
