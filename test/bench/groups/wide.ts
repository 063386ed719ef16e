import { join } from "node:path";
import { atMost, type Row, range, shown, timed, under } from "../support/figures.ts";
import { asking, questionIn, Scene } from "../support/scene.ts";
import { Seeder } from "../support/seed.ts";
import { Timings } from "../support/timings.ts";

const USUAL = { workers: 5, children: 12, cards: 50, replies: 20, logLines: 2000, comments: 20, live: 50, ended: 1000 };
const TIMES = 10;

type Sizes = typeof USUAL;

export async function wide(): Promise<Row[]> {
  const large = Object.fromEntries(Object.entries(USUAL).map(([name, size]) => [name, size * TIMES])) as Sizes;
  const [before, after] = [await timeEverything(USUAL), await timeEverything(large)];
  console.log(`  usual: ${Object.entries(USUAL).map(([name, size]) => ` ${name} ${shown(size)}`)}`);
  const growth = [...before.taken].map(([name, usual]) => {
    const tenfold = after.taken.get(name) ?? Number.NaN;
    const figure = `${shown(usual, "ms")} → ${shown(tenfold, "ms")}, ${shown(tenfold / usual, "×")}`;
    return { ...atMost(TIMES, name, tenfold / usual, "×"), figure };
  });
  const busy = `The slowest /quay help while ${large.workers} workers start, or ask`;
  return [...growth, under(1000, busy, after.slowestHelp, "ms")];
}

function timeEverything(sizes: Sizes): Promise<Timings> {
  return Scene.with({ config: { max_concurrent: sizes.workers } }, async (scene) => {
    const time = new Timings(scene);
    const seeder = await Seeder.in(scene);
    await time.cli("pause");
    await scene.quay.run("repo", "update", "web", "--channel", scene.slack.channel("eng").id);
    // These time a whole tick, so they come before there are other runs for it to poll.
    for (const step of [reviewComments, thread, board]) await step(scene, time, sizes);
    await seeder.live(sizes.live);
    seeder.finished(sizes.ended);
    await seeder.start();
    await workers(scene, time, sizes);
    await views(scene, time);
    await changes(scene, time);
    await epic(scene, time, sizes);
    return time;
  });
}

async function reviewComments(scene: Scene, time: Timings, { comments }: Sizes): Promise<void> {
  const pr = await scene.github.pullRequestFor("BRIX-9003");
  const inline = range(comments, 1).map((line) => ({ path: "BRIX-9003.txt", line, body: `Name constant ${line}.` }));
  pr.requestChanges("grace", "Please see below", inline);
  await time.cli("tick", "that takes in the review comments");
  await scene.quay.run("cancel", "BRIX-9003");
}

/** Leaves BRIX-1 and on with a question each, BRIX-1 with a long log, and Quay paused so that nothing else starts. */
async function workers(scene: Scene, time: Timings, sizes: Sizes): Promise<void> {
  const refs = range(sizes.workers, 1).map((number) => scene.ticket(number));
  const holds = refs.map((ref) => ({ ref, ...scene.agent.on(ref).holds() }));
  time.note("quay enqueue, a ticket for each worker", await timed(() => scene.quay.run("enqueue", ...refs)));
  await scene.quiet();

  const resumed = Date.now();
  await time.slack("resume");
  const starts = await time.askingForHelp(refs.map((ref) => scene.marked(ref, "implement/initial:started")));
  time.note("Resume to every worker's agent started", Math.max(...starts) - resumed);
  await time.slack("pause");
  await time.cli("logs BRIX-1", "of a live worker");

  const released = Date.now();
  const log = `seq -f 'Step %g: read src/invoices/total.ts and ran its tests, all of which pass' ${sizes.logLines}`;
  const questions = refs.map((ref) => scene.heard("chat.postMessage", questionIn(ref)));
  for (const { ref, release } of holds) release(ref === "BRIX-1" ? `${log}; ${asking(ref)}` : asking(ref));
  const posted = await time.askingForHelp(questions);
  time.note("Every agent asks, to the last question in Slack", Math.max(...posted) - released);
  await scene.quiet();
}

async function views(scene: Scene, time: Timings): Promise<void> {
  const card = await scene.slack.threadFor(/BRIX-9002\b/);
  const lists = ["status", "status mine", "status all", "stats", "task list", "task list --state done", "repo list"];
  const ofOne = ["status", "task get", "task events", "artifact list", "logs"].map((words) => `${words} BRIX-1`);
  for (const words of [...lists, ...ofOne, "artifact get BRIX-1 session_log"]) await time.cli(words);
  time.note("quay backup", await timed(() => scene.quay.run("backup", join(scene.folder, "backup"))));

  for (const words of ["help", "status", "status mine", "status all", "status BRIX-1", "stats"])
    await time.slack(words);
  await time.slack("logs BRIX-1", "files.completeUploadExternal");
  time.note("App Home", await scene.answered("views.publish", () => scene.ada.openHome()));
  time.note("The Details dialog", await scene.answered("views.open", () => card.click("ada", "Details")));
}

async function changes(scene: Scene, time: Timings): Promise<void> {
  await scene.addRepo("api");
  for (const number of [1, 2]) scene.linear.issue(`BRIX-${number}`, { description: "Round half to even." });
  for (const words of ["answer BRIX-1 Euros", "unblock BRIX-3", "task resnapshot BRIX-1"]) await time.cli(words);
  for (const words of ["cancel BRIX-1", "rerun BRIX-1", "retarget BRIX-1 --repo api"]) await time.cli(words);
  for (const words of ["answer BRIX-2 Euros", "unblock BRIX-4", "resnapshot BRIX-2"]) await time.change(words);
  for (const words of ["cancel BRIX-2", "rerun BRIX-2", "retarget BRIX-2 --repo api"]) await time.change(words);
  await time.change(`enqueue ${scene.ticket(100)}`);
}

/** Each child is blocked by the one at half its number. */
async function epic(scene: Scene, time: Timings, { children }: Sizes): Promise<void> {
  const file = (number: number): string => {
    const parent = scene.ticket(number);
    for (const child of range(children, 1)) {
      const blockedBy = child > 1 ? [`BRIX-${number + Math.floor(child / 2)}`] : [];
      scene.linear.issue(scene.ticket(number + child), { parent, blockedBy });
    }
    return parent;
  };
  await time.cli(`enqueue ${file(1000)}`, "an epic");
  for (const words of ["status BRIX-1000", "drop BRIX-1002", "cancel BRIX-1000"]) await time.cli(words, "in an epic");
  await scene.quiet();
  await time.change(`enqueue ${file(2000)}`, "an epic");
  await time.slack("status BRIX-2000", "response_url", "in an epic");
  for (const words of ["drop BRIX-2002", "cancel BRIX-2000"]) await time.change(words, "in an epic");
}

async function thread(scene: Scene, time: Timings, { replies }: Sizes): Promise<void> {
  const asked = await scene.slack.threadFor(/BRIX-9004\b/);
  for (const number of range(replies)) await asked.reply("grace", `Another thought, number ${number}`);
  await time.cli("tick", "that catches up on a thread's replies");
  await scene.reaches("BRIX-9004", "queued");
  await scene.quay.run("cancel", "BRIX-9004");
}

async function board(scene: Scene, time: Timings, { cards }: Sizes): Promise<void> {
  await time.cli("board init web");
  for (const number of range(cards)) {
    scene.github.boards[0]?.add(scene.repo.issue({ title: `Idea ${number}` }), { Status: "Backlog" });
  }
  await time.cli("tick", "that first reads the board");
}
