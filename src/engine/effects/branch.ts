import { QuayError } from "../../core/errors.ts";
import { branchCandidates } from "../../core/refs.ts";
import type { Repo } from "../../core/repo.ts";
import { type Head, hasUnpushedWork, type Run } from "../../core/run.ts";
import type { Quay } from "../quay.ts";
import { record } from "../record.ts";
import { asHead, fetchTips, withTheirCommits } from "./commits.ts";
import { type Handler, runAndRepo } from "./task.ts";

/** Makes the remote branch and the run's head agree, losing no one's commits. If someone gets in first, it runs again. */
export const syncBranch: Handler<"sync_branch"> = async (quay, { subject, effect: { commit: from } }) => {
  const { run, repo } = runAndRepo(quay, subject);
  if (!run.head) return;
  if (hasUnpushedWork(run) && (await hasEnded(quay, run, repo))) return;
  const reportedHead = run.pr?.seen?.head ?? null;
  const synced = run.pushed ? await pushAgain(quay, run, repo, run.head) : await pushFirst(quay, run, repo, run.head);
  if (synced) record(quay, subject, { kind: "branch_synced", from, reportedHead, ...synced });
};

/** A run at work is polled seldom. A push after the merge would bring the branch back, and pass for part of the merge. */
async function hasEnded(quay: Quay, { taskId, pr }: Run, repo: Repo): Promise<boolean> {
  const snapshot = pr && (await quay.forge.poll([{ repo: repo.github, nodeId: pr.nodeId }])).get(pr.nodeId);
  if (!snapshot || snapshot.state === "open") return false;
  record(quay, taskId, { kind: "pr_seen", snapshot });
  return true;
}

type Synced = { branch: string; head: Head } | null;

async function pushFirst(quay: Quay, run: Run, repo: Repo, head: Head): Promise<Synced> {
  const branch = await freeBranch(quay, repo, run.branch, head.commit);
  return (await quay.git.push(repo, head.commit, branch)) === "pushed" ? { branch, head: asPushed(head) } : null;
}

async function pushAgain(quay: Quay, run: Run, repo: Repo, ours: Head): Promise<Synced> {
  const tips = await fetchTips(quay, run, repo);
  const combination = await withTheirCommits(quay, run, repo, ours.commit, tips);
  if (combination.kind !== "combined") {
    record(quay, run.taskId, { kind: "clashed", from: ours.commit, clash: { with: "branch", key: `${tips.remote}` } });
    return null;
  }
  const { commit } = combination;
  const isOnRemote = commit === (tips.remote ?? run.pushed);
  if (!isOnRemote && (await quay.git.push(repo, commit, run.branch)) === "behind") return null;
  const head = commit === ours.commit ? ours : (await asHead(quay, run, repo, commit, tips)).head;
  return { branch: run.branch, head: asPushed(head) };
}

function asPushed(head: Head): Head {
  return { ...head, guarded: [], guardedDiff: "", unpushable: [] };
}

/** The first name that the remote doesn't have, or has at `ours`, which is Quay's own push from before a crash. */
export async function freeBranch({ git }: Quay, repo: Repo, wanted: string, ours: string | null): Promise<string> {
  const candidates = branchCandidates(wanted);
  for (const candidate of candidates) {
    const [tip] = await git.fetch(repo, [candidate]);
    if (tip === null || tip === ours) return candidate;
  }
  throw new QuayError(
    "push_refused",
    `${wanted} and its next ${candidates.length - 1} names are taken. Delete some of them.`,
  );
}

export const mergeBase: Handler<"merge_base"> = async (quay, { subject, effect: { commit: from } }) => {
  const { run, repo } = runAndRepo(quay, subject);
  const tips = await fetchTips(quay, run, repo);
  const combination = await quay.git.combine(repo, from, tips.base, `Merge ${run.baseBranch}`);
  if (combination.kind === "conflict") {
    record(quay, subject, { kind: "clashed", from, clash: { with: "base", key: tips.base } });
    return;
  }
  const { head } = await asHead(quay, run, repo, combination.commit, tips);
  record(quay, subject, { kind: "base_merged", from, head });
};

export const dropTicketDir: Handler<"drop_ticket_dir"> = async (quay, { subject, effect: { commit: from } }) => {
  const { run, repo } = runAndRepo(quay, subject);
  if (!run.head) return;
  const commit = await quay.git.without(repo, from, run.ticketDir, "Remove the ticket folder");
  await quay.git.keep(repo, subject, commit);
  record(quay, subject, { kind: "ticket_dir_dropped", from, head: { ...run.head, commit } });
};
