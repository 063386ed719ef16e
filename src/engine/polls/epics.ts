import { hasFailed } from "../../core/states.ts";
import type { TicketStatus } from "../../core/ticket.ts";
import { isOnFeatureBranch, type Umbrella, withChild } from "../../core/umbrella.ts";
import { notices } from "../../core/wording/notices.ts";
import { owe } from "../owe.ts";
import type { Quay } from "../quay.ts";
import { saveUmbrella } from "../umbrellas.ts";

/** Until its final pull request, an epic has no run through which its ticket would be polled. */
export async function pollEpicTickets(quay: Quay): Promise<void> {
  const epics = quay.store.umbrellas.active();
  if (epics.length === 0 || !quay.tracker) return;
  const statuses = await quay.tracker.statuses(epics.map(({ epic }) => epic.id));
  for (const { id, epic } of epics) {
    const status = statuses.get(epic.id);
    if (status && status !== epic.status) quay.store.transaction(() => noteStatus(quay, id, status));
  }
}

function noteStatus(quay: Quay, umbrellaId: string, status: TicketStatus): void {
  const { store } = quay;
  const before = store.umbrellas.get(umbrellaId);
  const umbrella = { ...before, epic: { ...before.epic, status } };
  store.umbrellas.save(umbrella);
  const children = store.lists.latestUnder(umbrella.workItemId).filter((run) => run.workItemId !== umbrella.workItemId);
  const live = children.filter((run) => run.endedAt === null);
  for (const { taskId } of live) store.schedule.wake(taskId, Date.now());
  quay.doorbell.ring();
  // Linear can complete an epic by itself, just as the last child merges.
  const isHoldingWork = live.some((run) => status === "cancelled" || run.state !== "done");
  if (status === "open" || !isHoldingWork) return;
  const item = store.workItems.get(umbrella.workItemId);
  owe(quay, item, item.id, { kind: "announce", notice: notices.epicClosed(umbrella) });
}

/** A child's run ends when a person takes it over, but its epic still has to hear of the merge. */
export async function pollEndedChildren(quay: Quay): Promise<void> {
  const { store, forge } = quay;
  const watched = store.umbrellas.active().flatMap((umbrella) => endedChildren(quay, umbrella));
  if (watched.length === 0) return;
  const snapshots = await forge.poll(watched);
  for (const { umbrellaId, taskId, nodeId } of watched) {
    const seen = snapshots.get(nodeId);
    if (seen?.state !== "merged") continue;
    store.transaction(() => {
      const [run, umbrella] = [store.runs.get(taskId), store.umbrellas.get(umbrellaId)];
      const isStillAwaited = endedChildren(quay, umbrella).some((child) => child.taskId === taskId);
      if (!isStillAwaited || !isOnFeatureBranch(run, seen)) return;
      saveUmbrella(quay, withChild(umbrella, run.workItemId, "merged"));
    });
  }
}

interface EndedChild {
  umbrellaId: string;
  taskId: string;
  repo: string;
  nodeId: string;
}

/** Those with a pull request that the epic is still waiting for. */
function endedChildren({ store }: Quay, { id, workItemId, repoId, children }: Umbrella): EndedChild[] {
  const expected = new Set(children.flatMap((child) => (child.status === "expected" ? child.workItemId : [])));
  return store.lists.latestUnder(workItemId).flatMap(({ taskId, workItemId: childId, umbrellaId, state }) => {
    const pr = umbrellaId === id && expected.has(childId) && hasFailed(state) ? store.runs.get(taskId).pr : null;
    return pr ? { umbrellaId: id, taskId, repo: store.repos.get(repoId).github, nodeId: pr.nodeId } : [];
  });
}
