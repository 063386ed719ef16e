import { hasPassed, openAttempt } from "../../core/attempts.ts";
import { QuayError } from "../../core/errors.ts";
import type { Repo } from "../../core/repo.ts";
import type { Head, Run } from "../../core/run.ts";
import type { Combination, Replayed } from "../ports/git.ts";
import type { Quay } from "../quay.ts";

const LONGEST_HEAD_START_MS = 2_000;

type Tips = { base: string; remote: string | null };

/** Where the run's base is on the remote now, and its own branch, once that has been pushed. */
export async function fetchTips(quay: Quay, run: Run, repo: Repo, since?: number): Promise<Tips> {
  const [base, remote = null] = await quay.git.fetch(repo, branchesOf(run), since);
  return { base: base ?? (await startFeatureBranch(quay, run, repo)), remote };
}

/** Begins the next stage's fetch while this one's work is being taken in. If it fails, that stage fetches again. */
export function fetchAhead({ git }: Quay, run: Run, repo: Repo): void {
  git.fetch(repo, branchesOf(run)).catch(() => {});
}

/** Runs that are promoted together share one fetch, and a stage takes the one that was begun ahead for it. */
export function fetchTipsForJob(quay: Quay, run: Run, repo: Repo): Promise<Tips> {
  const previous = run.attempts.at(-2);
  // A stage that is tried again has the same reason, but someone may have just mended the base for it.
  const walksOn = openAttempt(run)?.reason === "stage" && previous !== undefined && hasPassed(previous);
  const headStart = walksOn ? LONGEST_HEAD_START_MS : 0;
  return fetchTips(quay, run, repo, run.worker ? run.worker.since - headStart : undefined);
}

function branchesOf(run: Run): string[] {
  return [run.baseBranch, ...(run.pushed ? [run.branch] : [])];
}

export async function tipOf({ git }: Quay, repo: Repo, branch: string): Promise<string> {
  const [tip] = await git.fetch(repo, [branch]);
  if (!tip) throw missingBranch(repo, branch);
  return tip;
}

/** The first child to start makes the feature branch. One that vanishes with work on it is not quietly made anew. */
async function startFeatureBranch(quay: Quay, run: Run, repo: Repo): Promise<string> {
  const umbrella = run.umbrella?.featureBranch === run.baseBranch ? quay.store.umbrellas.get(run.umbrella.id) : null;
  if (!umbrella || umbrella.children.some((child) => child.status === "merged"))
    throw missingBranch(repo, run.baseBranch);
  const tip = await tipOf(quay, repo, umbrella.baseBranch);
  // A sibling that starts at the same moment may win the race to create it, which does as well.
  const refusal = await quay.git.push(repo, tip, umbrella.featureBranch).catch((error: unknown) => error);
  const [made] = await quay.git.fetch(repo, [umbrella.featureBranch]);
  if (!made) throw refusal;
  return made;
}

function missingBranch(repo: Repo, branch: string): QuayError {
  return new QuayError(
    "unknown_branch",
    `${repo.github} has no branch called ${branch}. Push it, or choose another base.`,
  );
}

/** The run's work together with whatever people have pushed to its branch. */
export async function withTheirCommits(
  { git }: Quay,
  run: Run,
  repo: Repo,
  ours: string,
  { base, remote }: Tips,
): Promise<Combination | Replayed> {
  if (remote === null || remote === run.pushed) return { kind: "combined", commit: ours };
  // With nothing of Quay's waiting to go up, their branch stands as it is, even if they rewrote it.
  if (ours === run.pushed) return { kind: "combined", commit: remote };
  const from = run.pushed;
  // A merge would bring back whatever they force-pushed to be rid of.
  if (from && !(await git.contains(repo, remote, from)) && (await git.contains(repo, ours, from))) {
    return git.replay(repo, { from, ours, onto: remote, base }, `${run.ref}: Carry the latest work over a force-push`);
  }
  return git.combine(repo, ours, remote, `Merge what was pushed to ${run.branch}`);
}

/** Describes a commit as the run's new head, and keeps it. */
export async function asHead(
  { git }: Quay,
  run: Run,
  repo: Repo,
  commit: string,
  { base, remote }: Tips,
): Promise<{ head: Head; changed: string[] }> {
  const [{ changed, ...described }] = await Promise.all([
    git.describe(repo, commit, { base, pushed: remote, ticketDir: run.ticketDir }),
    git.keep(repo, run.taskId, commit),
  ]);
  return { head: { commit, ...described }, changed };
}
