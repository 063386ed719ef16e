import type { Command } from "commander";
import { parseRef } from "../../core/refs.ts";
import { enqueue, enqueueBrief } from "../../engine/ops/enqueue.ts";
import { lookUp } from "../../engine/ops/find.ts";
import { enqueueOptions, type RunFlags, withRunFlags } from "../run-flags.ts";
import { readInputFile } from "../text-file.ts";
import { printEnqueued } from "../views/reports.ts";
import { withQuay } from "../wiring.ts";

interface Flags extends RunFlags {
  briefFile?: string;
  externalRef?: string;
}

export function register(command: Command): void {
  withRunFlags(command)
    .description("start work on tickets, or on a brief file")
    .argument("[refs...]", "Linear keys, GitHub issues, or links to either")
    .option("--brief-file <path>", "work from this file instead of a ticket; - is standard input")
    .option("--external-ref <key>", "the name to give the brief")
    .action(async (refs: string[], { briefFile, externalRef, ...flags }: Flags) => {
      if (refs.length > 0 === (briefFile !== undefined)) command.error("Give either tickets or --brief-file");
      if (externalRef !== undefined && briefFile === undefined) command.error("--external-ref goes with --brief-file");
      const brief = briefFile === undefined ? null : await readInputFile(briefFile);
      await withQuay(async ({ quay, edges }) => {
        const newKey = refs.find((ref) => parseRef(ref).kind === "linear" && !lookUp(quay.store, ref));
        if (newKey) edges.token("LINEAR_API_KEY", `to read ${newKey} from Linear`);
        const options = enqueueOptions(flags);
        const started = brief === null ? enqueue(quay, refs, options) : enqueueBrief(quay, brief, externalRef, options);
        printEnqueued(quay, await started);
      });
    });
}
