import { execa } from "execa";

/** Scenarios run the built command, so it is built first. Type errors are for `.ci/run` to report. */
export async function setup(): Promise<void> {
  await execa("npm", ["run", "build"]);
}
