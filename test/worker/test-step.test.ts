import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { bench } from "./bench.ts";

const REPORT = `<?xml version="1.0"?><testsuites><testsuite name="login">
  <testcase classname="login" name="passes"/>
  <testcase classname="login" name="locks &amp; waits"><failure message="no"/></testcase>
  <testsuite><testcase name="throws"><error>boom</error></testcase></testsuite>
</testsuite></testsuites>`;

test("a failure names its tests from the report, and is tried on the base", async () => {
  const testCmd = "test ! -f bug || { cp sample.xml report.xml; printf '\\033[31mred\\033[0m\\n' >&2; exit 1; }";
  const b = await bench({ files: { "sample.xml": REPORT }, repo: { testCmd, junitReport: "report.xml" } });
  const result = await b.run("touch bug", { tests: { tryBase: true } });

  expect(result.tests).toEqual({
    result: "failed",
    output: "red\n",
    failing: ["login › locks & waits", "throws"],
    base: "passed",
    baseCommit: b.base,
  });
  expect(await b.changedBy(result)).toEqual(["bug"]);
});

test("a report that the agent planted doesn't count, and a red base is told", async () => {
  const b = await bench({ files: { "sample.xml": REPORT }, repo: { testCmd: "false", junitReport: "report.xml" } });
  const { tests } = await b.run("cp sample.xml report.xml", { tests: { tryBase: true } });
  expect(tests).toMatchObject({ result: "failed", failing: null, base: "failed" });
});

test("a pass on the second try is a flake", async () => {
  const b = await bench({ repo: { testCmd: "test -d ignored || { mkdir ignored; touch ignored/x; exit 1; }" } });
  expect((await b.run(null)).tests).toMatchObject({ result: "flaky", base: null });
});

test("tests that hang are ended, tried again, and tried on the base", async () => {
  const b = await bench({ repo: { testCmd: "sleep 99" }, settings: { maxCommandDuration: 300 } });
  const { tests, log } = await b.run(null, { tests: { tryBase: true } });
  expect(tests).toMatchObject({ result: "timed_out", base: "failed" });
  expect(log).toContain("Running the tests again");
});

const BUILDING = {
  installCmd: "mkdir -p ignored && touch ignored/installed",
  testCmd: "test -f ignored/installed && cp *.txt ignored && ! grep -r bug ignored",
};

test("the base is tested without what the branch built, and the branch gets its own files back", async () => {
  const b = await bench({ files: { "old.txt": "old\n" }, repo: BUILDING });
  const result = await b.run("echo bug > new.txt; rm old.txt", { tests: { tryBase: true } });
  expect(result.tests).toMatchObject({ result: "failed", base: "passed" });

  const next = await b.run("echo built: $(ls ignored)", { start: await b.take(result), tests: null });
  expect(next.log).toContain("built: a.txt installed new.txt\n");
  expect(next.log).not.toContain("Installing");
});

test("a stop while the base is tested leaves the worktree on the branch, with its files", async () => {
  const testCmd = "test ! -f bug || exit 1; mkdir ignored; touch ignored/theirs; echo on-the-base; sleep 99";
  const b = await bench({ repo: { testCmd } });
  const id = await b.start("mkdir ignored; touch bug ignored/ours", { tests: { tryBase: true } });
  await b.logged(id, "on-the-base");
  await b.workers.stop(id);
  expect(await readdir(b.worktree)).toContain("bug");
  expect(await readFile(join(b.worktree, ".git/HEAD"), "utf8")).toContain("quay/BRIX-1");

  const next = await b.run("echo found: $(ls bug ignored/*)", { start: await b.take(await b.result(id)), tests: null });
  expect(next.log).toContain("found: bug ignored/ours\n");
});

test("the base that is tried, or known to be green, is the one that the branch contains", async () => {
  const b = await bench({ repo: { testCmd: "test -f mended" } });
  const base = await b.commit({ mended: "" });
  const tried = await b.run("touch work", { base, tests: { tryBase: true, greenCommits: [base] } });
  expect(tried.tests).toMatchObject({ base: "failed", baseCommit: b.base });

  const known = await b.run("touch work", { base, tests: { tryBase: true, greenCommits: [b.base] } });
  expect(known.tests?.base).toBe("passed");
  expect(known.log).not.toContain("on the base");
});

test("a stop during the tests keeps the work", async () => {
  const b = await bench({ repo: { testCmd: "echo testing-now; sleep 99" } });
  const id = await b.start("touch work");
  await b.logged(id, "testing-now");
  await b.workers.stop(id);
  const result = await b.result(id);

  expect([result.ending.kind, result.tests, await b.changedBy(result)]).toEqual(["stopped", null, ["work"]]);
});

test("in a container, exit code 127 is a fault only if the step never started", async () => {
  const inContainer = (...command: string[]) =>
    bench({ repo: { testCmd: "no-such-tool" }, settings: { sandbox: { command } } });
  const [working, broken] = await Promise.all([inContainer("env"), inContainer("env", "no-such-runtime")]);

  expect((await working.run(null)).tests).toMatchObject({
    result: "failed",
    output: expect.stringContaining("no-such-tool"),
  });
  expect((await broken.run(null)).ending).toMatchObject({
    kind: "fault",
    cause: expect.stringContaining("couldn't start"),
  });
});
