import { expect } from "vitest";
import { test } from "../harness/test.ts";
import { bench } from "../worker/bench.ts";
import { eventually } from "../world/eventually.ts";

const DUMP = "head -c 275000000 /dev/urandom >";

test("work over 256 MiB fails its attempt, and the next is told and has all the rest", async ({ open }) => {
  const world = await open({ slack: false });
  world.agent
    .does(
      `echo fix > fix.txt; git add -A; git commit -qm fix; mkdir -p out/js; echo 1 > out/js/1; ${DUMP} out/dump.bin`,
    )
    .does("test ! -e out && git cat-file -e quay-oversized:out/dump.bin");
  await world.enqueue("BRIX-1");
  await eventually("the next attempt", () => world.agent.history().length > 1, 300_000);

  const files = await (await world.github.pullRequestFor("BRIX-1")).changedFiles();
  expect(files.filter((path) => !path.startsWith("docs/"))).toEqual(["fix.txt"]);
  expect(world.agent.history()).toEqual(["implement/initial", "implement/crash", "review/stage"]);
  expect(world.agent.prompt("crash")).toMatch(/over 256 MiB.*without out\/dump\.bin/);
});

test("what such work merged stays merged, and a file that it blew up is as it was", async () => {
  const b = await bench({ files: { "my data": "small", "old.txt": "old" } });
  const start = await b.commit({ "ours.txt": "ours" });
  const base = await b.commit({ "theirs.bin": "x".repeat(9 * 2 ** 20) }, b.base);
  const id = await b.start(`git merge -q origin/main; rm old.txt; echo fix > fix.txt; ${DUMP} 'my data'`, {
    start,
    base,
  });
  await eventually("the job's end", async () => (await b.workers.status(id)).kind !== "running", 300_000);
  const result = await b.result(id);
  const head = await b.take(result);

  expect(result.ending).toMatchObject({ kind: "crashed", cause: expect.stringContaining("without my data.") });
  expect(await b.git("log", "-1", "--format=%P", head)).toBe(`${start} ${base}`);
  expect(await b.git("diff", "--name-status", base, head)).toBe("A\tfix.txt\nD\told.txt\nA\tours.txt");
});
