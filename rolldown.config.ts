import { defineConfig, type RolldownOptions } from "rolldown";

/** Node takes longer to load fifty small modules than a reading command takes to run, so each program is a few files. */
function program(name: string, groups: { name: string; test: RegExp }[] = []): RolldownOptions {
  return {
    input: `src/${name}/main.ts`,
    platform: "node",
    external: /^[^./]/,
    output: {
      dir: `dist/${name}`,
      cleanDir: true,
      codeSplitting: { groups },
      // A worker outlives an upgrade, and may load a file after it. So names stay the same from build to build.
      chunkFileNames: "[name].js",
      minifyInternalExports: false,
    },
  };
}

export default defineConfig([
  program("worker"),
  // A group takes all that its files import with it.
  program("cli", [
    { name: "reading", test: /cli\/(program|failure|commands\/(status|stats|task|artifact|logs|repo))\.ts$/ },
  ]),
]);
