import type { Supplies } from "../../core/job.ts";
import type { Repo } from "../../core/repo.ts";

export type Combination =
  | { kind: "combined"; commit: string }
  /** `slice` shows the conflicting hunks, at most 32 KiB. */
  | { kind: "conflict"; files: string[]; slice: string };

export interface Replay {
  /** The work is what changed from `from` to `ours`. */
  from: string;
  ours: string;
  onto: string;
  /** The base's tip. Whatever the work merged of it stays merged. */
  base: string;
}

export type Replayed = { kind: "combined"; commit: string } | { kind: "unreplayable" };

export interface Landing {
  taskId: string;
  bundle: string;
  start: string;
  /** Commits that the work may bring in as they are: the base, and whatever it was asked to merge. */
  known: string[];
  /** When set, changes outside this folder are discarded. */
  onlyWithin: string | null;
}

export interface Landed {
  /** Always descends from `start`, and its new history holds no secret that Quay knows. */
  commit: string;
  discarded: string[];
  /** Files from which a secret was struck out. */
  redacted: string[];
}

export interface Description {
  /** Identifies the commit's tree without the ticket folder. */
  codeTree: string;
  /** Paths outside the ticket folder that differ from where the commit left the base. */
  changed: string[];
  /** CI workflow files that match neither the base nor what was last pushed. */
  guarded: string[];
  /** What changed in them. */
  guardedDiff: string;
  /** A sentence for each change to a submodule or to Git LFS that a push alone wouldn't deliver. */
  unpushable: string[];
}

/**
 * The bare clones. Nothing here touches a worker's directories.
 * Network trouble throws `Outage`; a refusal throws `QuayError` with the remote's reason.
 */
export interface Git {
  /** Makes the bare clone if there is none, leaving nothing behind on failure. Returns the remote's default branch. */
  ensureClone(repo: Pick<Repo, "id" | "url">): Promise<string>;
  removeClone(repoId: string): Promise<void>;
  objectsFolder(repoId: string): Promise<string>;
  /**
   * The remote's current commit for each branch in order, or null where it has no such branch. With `since`, the
   * answer may be that of another caller's fetch, begun at that time or later.
   */
  fetch(repo: Repo, branches: string[], since?: number): Promise<(string | null)[]>;
  /** Fetches the submodules and Git LFS objects of `base` and `others`. Only `base` says where they come from. */
  supply(repo: Repo, base: string, others?: string[]): Promise<Supplies>;
  /** Never forces. `behind` means that the remote branch has commits which `commit` lacks. */
  push(repo: Repo, commit: string, branch: string): Promise<"pushed" | "behind">;
  /** Takes in a worker's bundle. The same bundle may be landed twice. */
  land(repo: Repo, landing: Landing): Promise<Landed>;
  /** Whichever commit contains the other, else their merge. */
  combine(repo: Repo, ours: string, theirs: string, message: string): Promise<Combination>;
  /** The work as one commit on `onto`, with none of the history that led to it. */
  replay(repo: Repo, replay: Replay, message: string): Promise<Replayed>;
  /** A child of `commit` without that file or folder, or `commit` itself if it has none. */
  without(repo: Repo, commit: string, path: string, message: string): Promise<string>;
  /** Points the run's ref at the commit, so that no clean-up of the clone loses it. */
  keep(repo: Repo, taskId: string, commit: string): Promise<void>;
  contains(repo: Repo, commit: string, ancestor: string): Promise<boolean>;
  describe(
    repo: Repo,
    commit: string,
    against: { base: string; pushed: string | null; ticketDir: string },
  ): Promise<Description>;
  /** Null unless the path is a regular file of at most 1 MiB. */
  readFile(repo: Repo, commit: string, path: string): Promise<string | null>;
  /** The repo's pull request template, wherever GitHub would look for it. */
  pullRequestTemplate(repo: Repo, commit: string): Promise<string | null>;
}
