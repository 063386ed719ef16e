import type { Context } from "../core/rule.ts";
import type { Umbrella } from "../core/umbrella.ts";
import type { Sql } from "./sql.ts";

export class Umbrellas {
  constructor(private readonly sql: Sql) {}

  get(id: string): Umbrella {
    const [umbrella] = this.sql.documents<Umbrella>("SELECT facts FROM umbrellas WHERE id = ?", id);
    if (!umbrella) throw new Error(`There is no umbrella ${id}`);
    return umbrella;
  }

  latestOf(workItemId: string): Umbrella | undefined {
    const text = "SELECT facts FROM umbrellas WHERE work_item_id = ? ORDER BY rowid DESC LIMIT 1";
    return this.sql.documents<Umbrella>(text, workItemId)[0];
  }

  active(): Umbrella[] {
    return this.sql.documents("SELECT facts FROM umbrellas WHERE status = 'active'");
  }

  /** Asked at each change to a child, so it doesn't open the list of them all. */
  closedEpic(id: string): Context["closedEpic"] {
    const text = `SELECT ref, ticket_status AS status FROM umbrellas u JOIN work_items w ON w.id = work_item_id
      WHERE u.id = ? AND ticket_status != 'open'`;
    return this.sql.one(text, id) ?? null;
  }

  save(umbrella: Umbrella): void {
    const { id, workItemId, status, epic } = umbrella;
    this.sql.run(
      `INSERT INTO umbrellas (id, work_item_id, status, ticket_status, facts)
       VALUES (:id, :workItemId, :status, :ticketStatus, :facts)
       ON CONFLICT (id) DO UPDATE SET status = :status, ticket_status = :ticketStatus, facts = :facts`,
      { id, workItemId, status, ticketStatus: epic.status, facts: JSON.stringify(umbrella) },
    );
  }
}
