import { expect } from "vitest";
import { test } from "../harness/test.ts";
import { alwaysGreen } from "../world/github/github.ts";

test("a run that was started despite its blockers is retargeted despite them", async ({ open }) => {
  const world = await open({ slack: false });
  await world.addRepo("api");
  world.linear.issue("BRIX-9");
  world.linear.issue("BRIX-1", { blockedBy: ["BRIX-9"] });
  await world.quay.run("pause");
  await world.quay.run("enqueue", "BRIX-1", "--repo", "web", "--ignore-blockers");
  await world.quay.run("retarget", "BRIX-1", "--repo", "api");

  await world.reaches("BRIX-1", "queued");
  expect(await world.task("BRIX-1")).toMatchObject({ run_number: 2, repo_id: "api" });
});

test("after resnapshot, the old plan's criteria no longer bind", async ({ open }) => {
  const world = await open({ slack: false, ci: alwaysGreen });
  world.linear.issue("BRIX-1", { description: "Make the button blue." });
  world.agent.at("plan").reports("plan.md", "Paint it.\n\n## Acceptance criteria\n\n- The button is blue\n");
  for (const colour of ["blue", "green"])
    world.agent.at("verify").reports("verify.md", `- [x] The button is ${colour}: seen in the browser\n`);
  await world.quay.run("enqueue", "BRIX-1", "--workflow", "feature");
  const pr = await world.github.pullRequestFor("BRIX-1");
  const blue = pr.head();
  world.linear.issue("BRIX-1", { description: "Make the button green." });
  await world.quay.run("task", "resnapshot", "BRIX-1");

  await pr.nextHead(blue);
  expect(world.agent.history().slice(4)).toEqual(["implement/review", "verify/stage", "review/stage"]);
});

test("resnapshot takes in a new comment on the ticket", async ({ open }) => {
  const world = await open({ slack: false });
  world.agent.asks("Which blue?");
  await world.enqueue("BRIX-1");
  await world.reaches("BRIX-1", /Which blue/);
  expect(await world.quay.run("task", "resnapshot", "BRIX-1")).toContain("Nothing has changed");
  world.linear.issue("BRIX-1", { comments: ["Use cornflower"] });
  await world.quay.run("task", "resnapshot", "BRIX-1");
  await world.quay.run("answer", "BRIX-1", "See my comment");

  expect((await world.agent.attempt("blocker_resolved")).prompt).toContain("Use cornflower");
});

test("a ticket enqueued at the terminal, with no channel to ask in, says where its questions show", async ({
  world,
}) => {
  await world.quay.run("pause");
  for (const ref of ["BRIX-1", "BRIX-2"]) world.linear.issue(ref);
  expect(await world.quay.run("enqueue", "BRIX-1")).toContain("It has no Slack channel");
  await world.quay.run("repo", "update", "web", "--channel", world.slack.channel("eng").id);
  expect(await world.quay.run("enqueue", "BRIX-2")).not.toContain("no Slack channel");
});
