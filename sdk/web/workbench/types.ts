// What the server answers. docs/reference/workbench-api.md describes the members.

import type { EvidenceFilter } from "../figures/evidence";
import type { Schedule } from "./schedule-forms";
import type { MarkRule, Values } from "../records/marks";
import type { Source } from "../records/sources";
import type { Counts, Figure, History, Interval, Metric, Phrase } from "../report";

export type { Values };

export type Role = "viewer" | "analyst" | "admin";

/** The least that a screen or a request asks of its user. */
export type Need = Role | "site_logins";

export interface Session {
  user: string;
  role: Role;
  /** Those whose results a viewer sees. */
  clients: string[];
  site_logins: boolean;
  version: string;
  workspace: string;
  shared: boolean;
}

export interface Schema {
  type?: string;
  title?: Phrase | string;
  description?: string;
  format?: string;
  default?: unknown;
  enum?: string[];
  minimum?: number;
  maximum?: number;
  items?: Schema;
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  required?: string[];
  "x-choices"?: Record<string, Phrase | string>;
  "x-same-as-item"?: Record<string, string>;
  "x-only-if"?: Record<string, unknown[]>;
}

export interface Command {
  name: string;
  title?: string;
  summary: string;
  arguments: Schema;
  has_dialogue?: boolean;
}

export interface Plugin {
  kind: string;
  name: string;
  version: string;
  title: string;
  summary: string;
  also_known_as: string[];
  match: string[];
  is_default: boolean;
  sends: boolean;
  uses_login: boolean;
  params: Schema;
  commands: Command[];
  marks?: MarkRule[];
}

export interface Installed {
  experiment: Schema;
  plugins: Plugin[];
  presets: { name: string; type: string; title: string }[];
  /** In the order of loading. */
  pages: { plugin: string; version: string; script: string; style: string | null }[];
  /** Changes when a plugin or a preset is added, changed or removed. */
  version: string;
  /** Why files in the plugin folders were left out. */
  problems: string[];
}

export interface Step {
  name?: string;
  type?: string;
  params?: Values;
  price?: Values;
}

export type Entry = string | Step;

export interface Dataset {
  path: string;
  encoding?: string;
  sheet?: string;
  header?: boolean;
}

export interface Experiment extends Values {
  id?: string;
  inputs?: (string | { query: string })[];
  dataset?: string | Dataset;
  platforms?: Entry[];
  sources?: Entry[];
  models?: Entry[];
  judges?: Entry[];
  metrics?: Entry[];
  reporters?: Entry[];
  schedule?: Schedule | null;
}

/** How a request gives an experiment. */
export type Given = { name?: string } & (
  { file: string } | { yaml: string } | { document: Values }
);

export interface Listed {
  file: string;
  problem?: string;
  own?: boolean;
  id?: string;
  client?: string | null;
  archived?: boolean;
  latest?: Brief | null;
  plugins?: string[];
  platforms?: string[];
  sources?: string[];
}

export interface Estimated {
  planned: number;
  calls: number | null;
  estimated_cost_rmb: number | null;
  worst_cost_rmb: number | null;
  estimated_seconds: number | null;
}

export interface Checked {
  questions: number;
  /** Those that are there more than once. */
  repeated: string[];
  obstacle: string | null;
  estimate: Estimated | null;
}

/** A button that a plugin's command offers in the rows of a metric's tables. */
export interface RowAction {
  metric: string;
  command: string;
  argument: string;
  is_list: boolean;
  tables: string[];
  column: string;
  label: Phrase;
  except?: string[];
}

/** What came of a command's request to rejudge. */
export interface Rejudged {
  state: "done" | "already_done" | "needs_confirmation";
  estimate?: Estimated;
  experiment_file?: {
    state: "updated" | "up_to_date" | "not_updated";
    message: Phrase;
    to_add?: string;
  };
}

export interface Login {
  ready: boolean;
  message: string;
  checked_at: string;
}

/** What the latest call or login has shown. */
export interface PlatformEvidence {
  state:
    | "unchecked"
    | "works"
    | "logged_in"
    | "unreachable"
    | "needs_key"
    | "key_refused"
    | "out_of_credit"
    | "needs_login"
    | "blocked";
  needs_person: boolean;
  at: string | null;
  message: string;
}

export interface Platform {
  name: string;
  summary: string;
  is_sampled: boolean;
  file: string | null;
  entry: Entry | null;
  model: string | null;
  ready: boolean;
  reason: string;
  keys: { variable: string; is_set: boolean }[];
  uses_login: boolean;
  login: Login | null;
  evidence: PlatformEvidence;
}

export interface Problem {
  status: number;
  code: string;
  message: string;
  /** The code of the message. */
  reason?: string;
  /** The message as the command line would give it, with its file, line and key. */
  detail?: string;
  /** A JSON pointer to what is wrong in the experiment or the arguments. */
  field?: string;
  /** Of a workbook that could not be read. */
  sheets?: string[];
}

export interface Progress {
  collectors: { name: string; planned: number; done: number; unusable: number; stopped: boolean }[];
  verdicts: number;
  elapsed_s: number;
}

export interface Job<Result = unknown> {
  id: string;
  kind: "run" | "command" | "login";
  name: string;
  state: "running" | "stopping" | "done" | "failed";
  run_id: string | null;
  /** The only user who may take part in it. */
  owner: string | null;
  has_window: boolean;
  progress: Progress | null;
  error: Problem | null;
  said?: Values[];
  result?: Result;
}

export type State = "running" | "interrupted" | "incomplete" | "complete";

interface Named {
  run_id: string;
  experiment: string;
  client: string | null;
  started_at: string;
  rejudge_of: string | null;
  state: State;
  plugins: string[];
  summary: Counts & { failed_verdicts?: number };
}

export interface Brief extends Named {
  collected_at: string | null;
  sources: Configured[];
  headline: {
    subject: string;
    figure: Figure;
    value: number | null;
    interval: Interval | null;
  } | null;
}

/** One client's experiment and one subject. */
export interface Series {
  subject: string;
  latest: Brief;
  previous: string | null;
}

export interface Judge {
  id: string;
  type: string;
  gives: string;
  traits: {
    subject?: unknown;
    labels?: Record<string, Schema>;
    words?: Record<string, Schema>;
    reviews?: { settings?: Partial<Record<string, { title?: Phrase }>>; blank?: Values };
  };
}

/** A step as its run has it. */
export interface Configured {
  name: string;
  type: string;
  params: Values;
  from?: { source: string; judge?: string; limit?: number; per?: "query" };
}

/** A run that has not ended has only the members that are not optional. */
export interface Report extends Named {
  platforms: (Counts & { name: string })[];
  refreshing: boolean;
  archived: boolean;
  row_actions: RowAction[];
  /** A viewer is not given it. */
  config: { budget: number | null } & Record<"sources" | "judges" | "reporters", Configured[]>;
  collected_at?: string;
  budget_reached?: boolean;
  notices?: (Phrase & { source?: string })[];
  judges?: Judge[];
  metrics?: (Metric & { corrections: number })[];
  history?: History;
  files?: string[];
  costs?: { calls: number; total_cost_rmb: number | null };
}

export type Decision = "correct" | "needs_correction" | "uncertain" | "cannot_check";

export interface Review {
  decision: Decision;
  labels: Values;
  reason: string;
  quote: string;
  reviewer: string;
  revision: number;
  reviewed_at: string;
  /** The judge's settings that have changed since, and the labels that are not applied for that. */
  changed?: string[];
  set_aside?: string[];
}

/** A record as it is reviewed: with the judge's own result, and every revision. */
export interface Case {
  judge_id: string;
  text: string;
  parent_text: string | null;
  answered_text: string | null;
  /** The judge's blank one, where it `failed`. */
  result: Values;
  failed: boolean;
  labels: Schema;
  revision: number;
  reviews: Review[];
}

export interface Row {
  output_id: string;
  kind: string;
  status: string;
  error: string;
  id: string;
  platform: string;
  query: string;
  text: string;
  source: string;
  sample: number;
  details: {
    model?: string | null;
    repeat?: number | null;
    parent_id?: string | null;
    source_url?: string | null;
    sources?: Source[] | null;
    citations_known?: boolean | null;
    fields?: Values | null;
    tags?: Values | null;
    files?: string[] | null;
  };
  verdict: Values | null;
  verdict_error: string;
  review: Review | null;
  corrected: boolean;
}

export interface Filter {
  judge?: string;
  platform?: string;
  query?: string;
  kind?: string;
  source?: string;
  status?: string;
  text?: string;
  id?: string;
  output_id?: string;
  /** With commas between them. */
  output_ids?: string;
  verdict?: "failed";
  parent?: string;
  sample?: number;
  review?: string;
  where?: Values;
  unless?: Values;
  details?: Values;
  /** Those that a metric counted so. */
  evidence?: EvidenceFilter & { metric: string; in_numerator?: boolean };
}
