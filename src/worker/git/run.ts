import { onWholeLines } from "../lines.ts";
import { usesLfs } from "../supplies.ts";
import type { Variables } from "../variables.ts";
import { causeOf, type Step, type Workshop } from "../workshop.ts";
import { submoduleLists } from "./submodules.ts";

const TIMEOUT_MS = 15 * 60_000;
const MOST_FACTS = 1000;

/** What a git step saw in the worktree. */
export interface WorktreeState {
  head: string;
  /** The newest commit of the base that `head` contains. Only `BACK_TO_WORK` looks it up. */
  mergeBase: string;
  unresolved: string[];
  /** Files that the agent wrote and the commit lacks. */
  leftOut: string[];
  installDue: boolean;
  /** The branch has changed a lock file, so a failing install may be the branch's doing. */
  ownLocks: boolean;
  repositoryLost: boolean;
}

export interface GitStep extends Pick<Step, "interrupt" | "attend"> {
  /** Starts the sentence that reports a failure. */
  name: string;
  script: string;
  env?: Variables;
}

export async function runGit(shop: Workshop, { name, script, env, ...rest }: GitStep): Promise<WorktreeState> {
  const { job } = shop;
  const facts = new Map<string, string[]>();
  const note = (line: string): void => {
    const [fact = "", ...words] = line.split(" ");
    const values = facts.get(fact) ?? [];
    if (values.length < MOST_FACTS && facts.size < MOST_FACTS) facts.set(fact, [...values, words.join(" ")]);
  };
  const result = await shop.run({
    command: ["sh", "-c", script],
    timeoutMs: TIMEOUT_MS,
    env: {
      OBJECTS: job.objects,
      BRANCH: job.branch,
      START: job.start,
      BASE_BRANCH: job.baseBranch,
      BASE: job.base,
      MERGE: job.merge ?? "",
      TICKET_DIR: job.variables.QUAY_TICKET_DIR ?? ".",
      INSTALL: job.repo.installCmd ?? "",
      LFS: usesLfs(job) ? "1" : "",
      ...submoduleLists(job.supplies),
      ...env,
    },
    attend(child) {
      child.stdin.end();
      onWholeLines(child.stdout, (lines) => lines.split("\n").forEach(note));
    },
    ...rest,
  });
  if (result.how !== "succeeded") throw new Error(causeOf(name, result));
  return {
    head: facts.get("head")?.[0] ?? job.start,
    mergeBase: facts.get("merge-base")?.[0] ?? job.base,
    unresolved: facts.get("unresolved") ?? [],
    leftOut: facts.get("left-out") ?? [],
    installDue: facts.has("install-due"),
    ownLocks: facts.has("own-locks"),
    repositoryLost: facts.has("repository-lost"),
  };
}
