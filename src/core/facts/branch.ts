import type { Head, Run } from "../run.ts";
import type { Handlers } from "./handlers.ts";

/** `from` is the commit that the effect set out from. If the run has moved on since, its result is stale. */
export interface BranchFacts {
  branch_synced: { from: string; branch: string; head: Head; reportedHead: string | null };
  clashed: { from: string; clash: NonNullable<Run["clash"]> };
  ticket_dir_dropped: { from: string; head: Head };
  base_merged: { from: string; head: Head };
  feature_branch_refreshed: Record<never, never>;
}

export const branchFacts: Handlers<BranchFacts> = {
  branch_synced(run, { from, branch, head, reportedHead }, { now }) {
    if (run.head?.commit !== from) return undefined;
    const pr = run.pr && { ...run.pr, syncedFor: reportedHead, ciMovedAt: now };
    const type = from === run.pushed ? "branch.taken_in" : "branch.pushed";
    return {
      run: { ...run, branch, head, pushed: head.commit, pr, trouble: null },
      events: head.commit === run.pushed ? [] : [{ type, data: { branch, commit: head.commit } }],
    };
  },

  clashed(run, { from, clash }) {
    if (run.head?.commit !== from) return undefined;
    return { run: { ...run, clash, trouble: null }, events: [{ type: "branch.clashed", data: { with: clash.with } }] };
  },

  ticket_dir_dropped: (run, { from, head }) =>
    run.head?.commit === from ? { run: { ...run, head, tidied: head.commit } } : undefined,

  base_merged(run, { from, head }) {
    if (run.head?.commit !== from || !run.diagnosis) return undefined;
    // The base went green with no new commit, so there is nothing to merge and the checks just need another go.
    if (head.commit === from) return { run: { ...run, diagnosis: { ...run.diagnosis, next: "rerun" }, trouble: null } };
    return {
      run: { ...run, head, trouble: null },
      events: [{ type: "branch.base_merged", data: { commit: head.commit } }],
    };
  },

  feature_branch_refreshed: (run) => ({ run: { ...run, featureBranchRefreshed: true, trouble: null } }),
};
