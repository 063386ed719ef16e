import { eventually } from "../../world/eventually.ts";
import { median, noted, percentile, type Row, range, repeated, scaled, shown, under } from "../support/figures.ts";
import { Scene } from "../support/scene.ts";
import { Seeder } from "../support/seed.ts";

const BURST = 200;
const BURSTS = 10;
const LIVE = scaled(1000);
const COMMANDS = ["status", "status mine", "status all", "status BRIX-9002", "help"];

export function ack(): Promise<Row[]> {
  return Scene.with({}, async (scene) => {
    const seeder = await Seeder.in(scene);
    await seeder.live(LIVE);
    await seeder.start();

    // The pause keeps workers, which are no part of this figure, from taking the cores.
    await scene.quay.run("pause");
    const bursts = await repeated(BURSTS, (index) => burst(scene, index * BURST + 1));
    const worst = Math.max(...bursts.map(({ acks }) => percentile(acks, 99)));
    return [
      under(100, `Ack of ${BURST} commands at once, ${shown(LIVE)} live runs: worst p99 of ${BURSTS}`, worst, "ms"),
      noted("  p50", median(bursts.flatMap(({ acks }) => acks)), "ms"),
      noted("  until all were answered", median(bursts.map(({ answered }) => answered)), "ms"),
    ];
  });
}

/** One command in ten is an enqueue. */
async function burst(scene: Scene, firstTicket: number): Promise<{ acks: number[]; answered: number }> {
  const commands = range(BURST).map((index) =>
    index % 10 === 0 ? `enqueue ${scene.ticket(firstTicket + index)}` : (COMMANDS[index % COMMANDS.length] ?? ""),
  );
  const began = performance.now();
  const responses = await Promise.all(commands.map((command) => scene.ada.send(command)));
  const isAnswered = (command: string, index: number): unknown =>
    command.startsWith("enqueue")
      ? scene.count(`work_items WHERE ref = 'BRIX-${firstTicket + index}'`)
      : responses[index]?.length;
  await eventually("every response", () => commands.every(isAnswered));
  const answered = performance.now() - began;
  await scene.quiet();
  return { acks: scene.slack.socket.ackTimes("slash_commands").slice(-BURST), answered };
}
