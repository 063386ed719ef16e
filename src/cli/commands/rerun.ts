import type { Command } from "commander";
import { find } from "../../engine/ops/find.ts";
import { rerun } from "../../engine/ops/rerun.ts";
import { enqueueOptions, type RunFlags, withRunFlags } from "../run-flags.ts";
import { printEnqueued } from "../views/reports.ts";
import { withQuay } from "../wiring.ts";

export function register(command: Command): void {
  withRunFlags(command)
    .description("start a new run of a ticket whose last run has ended")
    .argument("<ref>")
    .action((ref: string, flags: RunFlags) =>
      withQuay(async ({ quay }) => {
        printEnqueued(quay, await rerun(quay, find(quay.store, ref).item.id, enqueueOptions(flags)));
      }),
    );
}
