import { expect } from "vitest";
import { test } from "../harness/test.ts";

test("the attempt after a crash is told of the stash, and finds the work there", async ({ open }) => {
  const world = await open({ slack: false });
  world.agent.does("echo work >> README.md; git stash -q; exit 1").does("git stash pop -q");
  await world.enqueue("BRIX-1");

  expect(await (await world.github.pullRequestFor("BRIX-1")).changedFiles()).toContain("README.md");
  expect(world.agent.prompt("crash")).toMatch(/broke off\n\n.*git stash list/);
});
