import type { World } from "./world.ts";

export const FEATURE = "quay/umbrella/BRIX-100";

/** Files BRIX-100 in Linear, with these children. */
export function epic(world: World, children: Record<string, object>): void {
  world.linear.issue("BRIX-100", { title: "Sign in with a passkey" });
  for (const [ref, fields] of Object.entries(children))
    world.linear.issue(ref, { title: `Part ${ref}`, parent: "BRIX-100", ...fields });
}

export function finalPullRequest(world: World) {
  return world.github.pullRequestFor("BRIX-100", (pr) => pr.branch === FEATURE && pr.state === "OPEN");
}
