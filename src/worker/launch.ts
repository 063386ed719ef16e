import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { shipped } from "../core/shipped.ts";
import type { JobFolder } from "./layout.ts";
import { findProgram } from "./sandbox/toolchain.ts";

const WORKER = fileURLToPath(shipped("dist/worker/main.js"));
const TMUX_TIMEOUT_MS = 15_000;

/**
 * Each job has a tmux server of its own, so none shuts down just as another job joins it. The socket is named
 * relative to the job's folder, because a socket's path may be only about 100 bytes long.
 */
export const TMUX_SOCKET = "tmux.sock";

/** Starts a worker that outlives this process and inherits nothing from it. */
export async function startWorker(folder: JobFolder, searchPath: string): Promise<void> {
  const options = { cwd: folder.path, env: { PATH: searchPath, LANG: "C.UTF-8" } };
  const tmux = findProgram("tmux", searchPath);
  if (tmux) {
    const args = ["-S", TMUX_SOCKET, "-f", "/dev/null", "new-session", "-d", process.execPath, WORKER, folder.path];
    await promisify(execFile)(tmux, args, { ...options, timeout: TMUX_TIMEOUT_MS });
  } else {
    const worker = spawn(process.execPath, [WORKER, folder.path], { ...options, detached: true, stdio: "ignore" });
    worker.unref();
    await once(worker, "spawn");
  }
}

/** Read-only, so that a stray Ctrl-C stops nothing. */
export function attachInTmux(folder: JobFolder): string[] {
  return ["sh", "-c", `cd "$1" && TMUX= exec tmux -S ${TMUX_SOCKET} attach-session -r`, "sh", folder.path];
}
