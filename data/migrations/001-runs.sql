CREATE TABLE repos (
  id TEXT PRIMARY KEY COLLATE NOCASE,
  settings TEXT NOT NULL
) STRICT;

CREATE TABLE work_items (
  id TEXT PRIMARY KEY,
  source TEXT NOT NULL,
  external_id TEXT NOT NULL UNIQUE,
  ref TEXT NOT NULL COLLATE NOCASE,
  title TEXT NOT NULL,
  url TEXT,
  -- The work item whose thread and card this one shares: itself, or its epic.
  thread_owner_id TEXT NOT NULL REFERENCES work_items (id)
) STRICT;
CREATE INDEX work_items_by_ref ON work_items (ref);
CREATE INDEX work_items_by_thread_owner ON work_items (thread_owner_id);

CREATE TABLE umbrellas (
  id TEXT PRIMARY KEY,
  work_item_id TEXT NOT NULL REFERENCES work_items (id),
  status TEXT NOT NULL,
  ticket_status TEXT NOT NULL,
  facts TEXT NOT NULL
) STRICT;
CREATE INDEX umbrellas_by_work_item ON umbrellas (work_item_id);
CREATE UNIQUE INDEX one_active_umbrella ON umbrellas (work_item_id) WHERE status = 'active';

-- The columns repeat what lists and the scheduler need from run_facts, so that neither has to open a run.
CREATE TABLE runs (
  task_id TEXT PRIMARY KEY,
  work_item_id TEXT NOT NULL REFERENCES work_items (id),
  run_number INTEGER NOT NULL,
  supersedes_task_id TEXT REFERENCES runs (task_id),
  repo_id TEXT NOT NULL,
  umbrella_id TEXT REFERENCES umbrellas (id),
  requested_by TEXT NOT NULL,
  priority INTEGER NOT NULL,
  state TEXT NOT NULL,
  wait_kind TEXT,
  wait_text TEXT,
  stage TEXT NOT NULL,
  turn INTEGER NOT NULL,
  agent TEXT,
  under_way INTEGER NOT NULL,
  attempts_consumed INTEGER NOT NULL,
  cost_usd REAL,
  branch TEXT NOT NULL,
  base_branch TEXT NOT NULL,
  pr_number INTEGER,
  pr_url TEXT,
  pr_node_id TEXT,
  pr_digest TEXT,
  pr_poll_at INTEGER,
  ticket_digest TEXT NOT NULL,
  job_id TEXT,
  job_phase TEXT,
  slot INTEGER,
  activity TEXT,
  asked_at INTEGER,
  wake_at INTEGER,
  created_at INTEGER NOT NULL,
  ended_at INTEGER,
  UNIQUE (work_item_id, run_number)
) STRICT;
CREATE UNIQUE INDEX one_active_run ON runs (work_item_id) WHERE ended_at IS NULL;
CREATE UNIQUE INDEX runs_with_workers ON runs (slot) WHERE slot IS NOT NULL;
CREATE INDEX active_runs_by_wait ON runs (wait_kind, under_way DESC, priority, created_at) WHERE ended_at IS NULL;
CREATE INDEX runs_by_wake_time ON runs (wake_at) WHERE wake_at IS NOT NULL;
CREATE INDEX runs_by_state ON runs (state);
CREATE INDEX runs_by_end ON runs (ended_at) WHERE ended_at IS NOT NULL;

CREATE TABLE run_facts (
  task_id TEXT PRIMARY KEY REFERENCES runs (task_id),
  facts TEXT NOT NULL
) STRICT;

CREATE TABLE attempts (
  task_id TEXT NOT NULL REFERENCES runs (task_id),
  number INTEGER NOT NULL,
  facts TEXT NOT NULL,
  PRIMARY KEY (task_id, number)
) STRICT;

CREATE TABLE questions (
  task_id TEXT NOT NULL REFERENCES runs (task_id),
  number INTEGER NOT NULL,
  facts TEXT NOT NULL,
  PRIMARY KEY (task_id, number)
) STRICT;

CREATE TABLE dependencies (
  task_id TEXT NOT NULL REFERENCES runs (task_id),
  number INTEGER NOT NULL,
  facts TEXT NOT NULL,
  blocker_id TEXT GENERATED ALWAYS AS (facts ->> 'workItemId'),
  satisfied_at INTEGER GENERATED ALWAYS AS (facts ->> 'satisfiedAt'),
  PRIMARY KEY (task_id, number)
) STRICT;
CREATE INDEX unmet_dependencies ON dependencies (blocker_id) WHERE satisfied_at IS NULL;

CREATE TABLE events (
  id INTEGER PRIMARY KEY,
  task_id TEXT NOT NULL REFERENCES runs (task_id),
  at INTEGER NOT NULL,
  type TEXT NOT NULL,
  data TEXT NOT NULL
) STRICT;
CREATE INDEX events_by_run ON events (task_id);
CREATE INDEX milestones ON events (task_id, type, at) WHERE type = 'pr.opened' OR type = 'run.handed_off';

CREATE TABLE artifacts (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  task_id TEXT NOT NULL REFERENCES runs (task_id),
  kind TEXT NOT NULL,
  attempt INTEGER,
  bytes INTEGER NOT NULL,
  created_at INTEGER NOT NULL
) STRICT;
CREATE INDEX artifacts_by_run ON artifacts (task_id, kind);

CREATE TABLE outbox (
  -- Ids mark posts in Slack, so none may be used twice.
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  -- Set for a run's one need and for mirrors, which replace their earlier selves.
  slot TEXT UNIQUE,
  lane TEXT NOT NULL,
  subject TEXT NOT NULL,
  effect TEXT NOT NULL,
  revision INTEGER NOT NULL DEFAULT 0,
  tries INTEGER NOT NULL DEFAULT 0,
  due_at INTEGER NOT NULL,
  error TEXT,
  -- Set on a message that is waiting out an outage, so that later ones don't overtake it.
  holds_lane INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX held_lanes ON outbox (lane) WHERE holds_lane;
CREATE INDEX outbox_by_due_time ON outbox (due_at);

-- Small named values: the pause, paused agents, and what each mirror last confirmed.
CREATE TABLE memos (
  name TEXT PRIMARY KEY,
  value TEXT NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE threads (
  work_item_id TEXT PRIMARY KEY REFERENCES work_items (id),
  channel TEXT NOT NULL,
  -- Null until the card is posted, unless the run was asked for inside a thread.
  root_ts TEXT,
  card_ts TEXT,
  -- Null until Slack has been asked. Unknown counts as private.
  is_private INTEGER
) STRICT;
CREATE INDEX threads_by_root ON threads (channel, root_ts);
