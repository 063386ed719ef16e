import { accessSync, constants, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { messageOf, QuayError } from "../core/errors.ts";
import { shipped } from "../core/shipped.ts";

const MIGRATIONS = shipped("data/migrations/");
const BUSY_TIMEOUT_MS = 30_000;

export function openDatabase(dataDir: string): Database.Database {
  try {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    accessSync(dataDir, constants.R_OK | constants.W_OK | constants.X_OK);
    const database = new Database(join(dataDir, "quay.db"), { timeout: BUSY_TIMEOUT_MS });
    database.pragma("journal_mode = WAL");
    // An effect follows its commit at once, so a commit lost in a power cut would be an effect repeated.
    database.pragma("synchronous = FULL");
    migrate(database);
    return database;
  } catch (error) {
    if (error instanceof QuayError) throw error;
    throw new QuayError(
      "data_dir_unusable",
      `Quay can't use its data folder ${dataDir}: ${messageOf(error)}. Check the folder's owner and permissions, or set QUAY_DATA_DIR.`,
    );
  }
}

function migrate(database: Database.Database): void {
  const files = readdirSync(MIGRATIONS).sort();
  const version = (): number => database.pragma("user_version", { simple: true }) as number;
  if (version() > files.length) {
    throw new QuayError(
      "store_too_new",
      `${database.name} was written by a newer Quay (format ${version()}; this one reads up to ${files.length}). Upgrade Quay, or restore a backup.`,
    );
  }
  if (version() === files.length) return;
  database
    .transaction(() => {
      // Read again under the lock, as another command may have just done this.
      for (const file of files.slice(version())) database.exec(readFileSync(new URL(file, MIGRATIONS), "utf8"));
      database.pragma(`user_version = ${files.length}`);
    })
    .immediate();
}
