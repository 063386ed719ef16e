import { once } from "node:events";
import { rmSync, writeFileSync } from "node:fs";
import { execa } from "execa";
import { expect } from "vitest";
import { BUILT_QUAY, QuayCommand } from "../harness/quay.ts";
import { test } from "../harness/test.ts";
import { eventually } from "../world/eventually.ts";

const mayMount = !(await execa("unshare", ["-Urm", "nsenter", "--version"], { reject: false })).failed;

test.skipIf(!mayMount)("Quay outlives a full disk, loses no answer and spends no budget on it", async ({ open }) => {
  const world = await open({ start: false });
  const { dataDir, folder } = world;
  const mount = "cp -a data seed && mount -t tmpfs -o size=32m tmpfs data && cp -a seed/. data && echo && exec cat";
  const namespace = execa("unshare", ["-Urm", "sh", "-c", mount], { cwd: folder });
  await once(namespace.stdout, "data");
  const enter = ["nsenter", `--target=${namespace.pid}`, "--user", "--mount", "--preserve-credentials"];
  const quay = new QuayCommand([...enter, ...BUILT_QUAY], world.quay.env, folder);
  const filler = `/proc/${namespace.pid}/root${dataDir}/filler`;
  try {
    await quay.start();
    for (const ref of ["BRIX-1", "BRIX-2", "BRIX-3"]) world.linear.issue(ref, { title: `Work on ${ref}` });
    world.agent.on("BRIX-1").asks("Which colour?");
    const working = world.agent.on("BRIX-2").holds();
    const thread = await world.slack.as("ada").command("enqueue BRIX-1");
    await thread.nextMessage();
    await Promise.all([working.reached, quay.run("enqueue", "BRIX-2")]);

    expect(() => writeFileSync(filler, Buffer.alloc(33 * 2 ** 20))).toThrow(/ENOSPC/);
    working.release();
    // With no room to store the reply, Quay may never acknowledge it.
    thread.reply("ada", "Make it teal").catch(() => {});
    await eventually("the full disk to show", () => /ENOSPC|disk is full|No space left/.test(quay.log));
    expect.soft((await quay.refusal("enqueue", "BRIX-3")).message).toMatch(/disk|space/i);

    rmSync(filler);
    for (const ref of ["BRIX-1", "BRIX-2"]) await world.github.pullRequestFor(ref);
    expect(world.agent.prompt("blocker_resolved")).toContain("Make it teal");
    expect((await quay.json("task", "get", "BRIX-2")).attempts_consumed).toBe(1);
  } finally {
    await quay.stop("SIGKILL");
    rmSync(filler, { force: true });
    for (const ref of ["BRIX-1", "BRIX-2"]) await quay.try("cancel", ref);
    namespace.stdin.end();
    await namespace;
  }
  world.markAllRead();
});
