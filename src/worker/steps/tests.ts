import type { TestRun } from "../../core/job.ts";
import { runGit, type WorktreeState } from "../git/run.ts";
import { BACK_TO_WORK, SWITCH_AFRESH } from "../git/scripts.ts";
import { causeOf, type StepResult, type Workshop } from "../workshop.ts";
import { install } from "./install.ts";

const LARGEST_REPORT_BYTES = 16 * 2 ** 20;

/** Any report that is there beforehand is stale or planted. */
const RUN_TESTS = `[ -z "$2" ] || rm -rf -- "$2" || exit; exec sh -c "$1" 2>&1`;
const READ_REPORT = `[ -f "$1" ] && exec head -c ${LARGEST_REPORT_BYTES} < "$1"`;

/** Tests the commit that the worktree is at. Null when the repo has no tests, or the job wants none. */
export async function runTests(shop: Workshop, state: WorktreeState): Promise<TestRun | null> {
  const { tests, repo } = shop.job;
  if (!tests || !repo.testCmd) return null;

  const broken = await install(shop, state);
  if (broken) {
    const output = causeOf("The tests didn't run, because the install", judged(broken));
    return { result: "not_installed", output, failing: null, base: null };
  }

  const first = await testOnce(shop, repo.testCmd, "Running the tests");
  if (first.result === "passed") return first;

  const { mergeBase } = await backToWork(shop, state.head);
  const second = await testOnce(shop, repo.testCmd, "Running the tests again");
  if (second.result === "passed") return { ...first, result: "flaky" };
  if (!tests.tryBase) return second;
  if (tests.greenCommits?.includes(mergeBase)) return { ...second, base: "passed" };

  const base = await testBase(shop, repo.testCmd, mergeBase).finally(() => backToWork(shop, state.head));
  return { ...second, base, baseCommit: mergeBase };
}

/** The base gets a checkout and an install of its own, since what the branch built could fail it, or pass it. */
async function testBase(shop: Workshop, testCmd: string, commit: string): Promise<TestRun["base"]> {
  const step = { name: "The checkout", script: SWITCH_AFRESH, env: { TARGET: commit }, interrupt: shop.stopping };
  if (await install(shop, await runGit(shop, step))) return null;
  const { result } = await testOnce(shop, testCmd, "Running the tests on the base");
  return result === "passed" ? "passed" : "failed";
}

/** A stop doesn't interrupt it, since a person may be keeping the worktree. */
function backToWork(shop: Workshop, head: string): Promise<WorktreeState> {
  return runGit(shop, { name: "The checkout", script: BACK_TO_WORK, env: { TARGET: head } });
}

async function testOnce(shop: Workshop, testCmd: string, title: string): Promise<TestRun> {
  shop.log.heading(title);
  const { how, output } = await shop
    .run({
      command: ["sh", "-c", RUN_TESTS, "sh", testCmd, shop.job.repo.junitReport ?? ""],
      timeoutMs: shop.settings.maxCommandDuration,
      interrupt: shop.stopping,
    })
    .then(judged);
  if (how === "timed_out") return { result: "timed_out", output, failing: null, base: null };
  return { result: how === "succeeded" ? "passed" : "failed", output, failing: await readReport(shop), base: null };
}

/** A step that never ran, or was stopped, says nothing about the code. */
function judged(result: StepResult): StepResult {
  if (result.how === "interrupted" || result.how === "not_started") throw new Error(causeOf("Testing", result));
  return result;
}

/** The report is read from inside the sandbox, where a link can lead nowhere that the tests couldn't go. */
async function readReport(shop: Workshop): Promise<string[] | null> {
  const { junitReport } = shop.job.repo;
  if (!junitReport) return null;
  const chunks: Buffer[] = [];
  const [{ failingTests }, { how }] = await Promise.all([
    import("./junit.ts"),
    shop.run({
      command: ["sh", "-c", READ_REPORT, "sh", junitReport],
      timeoutMs: shop.settings.maxCommandDuration,
      interrupt: shop.stopping,
      attend(child) {
        child.stdin.end();
        child.stdout.on("data", (chunk: Buffer) => chunks.push(chunk));
      },
    }),
  ]);
  return how === "succeeded" ? failingTests(shop.log.clean(Buffer.concat(chunks).toString())) : null;
}
