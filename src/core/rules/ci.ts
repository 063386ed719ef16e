import { wasTried } from "../attempts.ts";
import { type CiVerdict, ciVerdict } from "../ci.ts";
import { type Context, type Move, noticeOnce, type Rest, type Rule } from "../rule.ts";
import { currentSnapshot, isHandedOff, type Run } from "../run.ts";
import { notices } from "../wording/notices.ts";
import { type Wait, waits } from "../wording/waits.ts";
import { codeStage } from "../workflow.ts";
import { queue } from "./queue.ts";

const STUCK_AFTER_MS = 2 * 60 * 60 * 1000;

/** Only green, or no checks at all after `ci_grace`, on a pull request known to be mergeable gets past this rule. */
export const ci: Rule = (run, context) => {
  const mergeable = currentSnapshot(run)?.mergeable;
  // GitHub runs no checks on a conflict, and an attempt at this one has already been made.
  if (mergeable === "conflicting") return waitOnGitHub(run, waits.conflict(), context);

  const verdict = ciVerdict(run, context);
  if (verdict.kind === "red") return red(run, verdict, context);
  if (verdict.kind === "unreadable") return waitOnGitHub(run, waits.unreadableCi(), context);
  if (verdict.kind === "pending") return waitOnGitHub(run, waits.ci(verdict.names), context, verdict.graceEnds);
  return mergeable === "unknown" && !isHandedOff(run) ? waitOnGitHub(run, waits.mergeability(), context) : undefined;
};

function waitOnGitHub(run: Run, wait: Wait, { now }: Context, wakeAt: number | null = null): Move {
  const rest: Rest = { state: "pr-open", wait, wakeAt };
  if (!run.pr) return rest;
  const stuckAt = Math.max(run.pr.ciMovedAt, run.attempts.at(-1)?.endedAt ?? 0) + STUCK_AFTER_MS;
  if (now < stuckAt) return { ...rest, wakeAt: Math.min(wakeAt ?? stuckAt, stuckAt) };
  return noticeOnce(run, `stuck ${stuckAt}`, notices.ciStuck(run, wait)) ?? rest;
}

function red(run: Run, { key, failed, running }: Extract<CiVerdict, { kind: "red" }>, context: Context): Move {
  const names = failed.map((check) => check.name);
  const state = "pr-open";
  const { diagnosis } = run;
  if (diagnosis?.key !== key) return { state, wait: waits.diagnosis(names), need: { kind: "diagnose_ci", key } };

  const foundNothingToChange = diagnosis.next === "fix" && wasTried(run, key);
  if ((foundNothingToChange || diagnosis.next === "rerun") && !diagnosis.rerunSpent) {
    // GitHub reruns no job while others of its workflow are still going.
    if (running.length > 0) return waitOnGitHub(run, waits.ci(running), context);
    return { state, wait: waits.rerun(names), need: { kind: "rerun_ci", key } };
  }
  switch (diagnosis.next) {
    case "wait_for_rerun":
      return waitOnGitHub(run, waits.rerun(names), context);
    case "merge_base":
      return { state, wait: waits.mergeBase(run), need: { kind: "merge_base", commit: diagnosis.commit } };
    case "wait_for_base": {
      const wait = waits.redBase(run, names);
      const wakeAt = diagnosis.at + context.limits.pollQuiet;
      return (
        noticeOnce(run, `red base ${diagnosis.commit}`, notices.redBase(run, names)) ??
        (context.now < wakeAt ? { state, wait, wakeAt } : { state, wait, need: { kind: "diagnose_ci", key } })
      );
    }
    default: {
      const failure = `CI is red: ${names.join(", ")}.`;
      const stage = codeStage(run.workflow).name;
      return queue(run, { reason: "ci_fail", stage, errand: { kind: "ci", key }, failure }, context);
    }
  }
}
