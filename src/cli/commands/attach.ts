import type { Command } from "commander";
import { execa } from "execa";
import { find, runOf } from "../../engine/ops/find.ts";
import { attachCommand } from "../../engine/ops/logs.ts";
import { print, wantsJson } from "../output.ts";
import { withQuay } from "../wiring.ts";

export function register(command: Command): void {
  command
    .description("watch the live worker in this terminal; without one, print the command that does")
    .argument("<ref>")
    .action((ref: string) =>
      withQuay(async ({ quay }) => {
        const line = await attachCommand(quay, runOf(find(quay.store, ref)));
        if (wantsJson || !process.stdout.isTTY) return print({ command: line }, line.map(forShell).join(" "));
        const [program = "", ...words] = line;
        // tmux refuses to attach from inside another tmux while TMUX is set.
        const { failed } = await execa(program, words, { stdio: "inherit", reject: false, env: { TMUX: undefined } });
        if (failed) process.exitCode = 1;
      }),
    );
}

function forShell(word: string): string {
  return /^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
