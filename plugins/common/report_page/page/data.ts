// What page_data.cpp embeds. docs/plugins/reference.md describes the members.

import type { Marking, Values } from "@sounding/records/marks";
import type { Source } from "@sounding/records/sources";
import type { Collection, Counts, History, Metric, Phrase, Status, Table } from "@sounding/report";

export interface Run extends Collection {
  experiment: string;
  rejudge_of?: string | null;
  /** Some of its records are marked as written samples. */
  has_samples: boolean;
  summary: Counts & { failed_verdicts: number };
  platforms: (Counts & { name: string })[];
  notices: (Phrase & { source?: string })[];
  /** How many of its records are of each kind. */
  kinds: Partial<Record<string, number>>;
  metrics: Metric[];
  history: History;
  judges: (Marking & { id: string })[];
  /** Where no metric counts them. */
  sources?: { tables: Table[]; notices: Phrase[] };
  /** Those that the answers' `counted` refer to. */
  facets: string[];
  failures: {
    platform: string;
    status: Status | "failed_verdicts";
    reason: string;
    count: number;
  }[];
  cap: { answers: number; bytes: number };
}

export interface Answer {
  output_id: string;
  kind: string;
  platform: string;
  query: string;
  text: string;
  repeat?: number | null;
  model?: string | null;
  sources: Source[];
  citations_known: boolean;
  /** The numbers of its facets, by each metric that counted it. The page's own count is "". */
  counted: Partial<Record<string, number[]>>;
  tags?: Values | null;
  /** These three are not of answers, but of the other kinds. */
  fields?: Values;
  source_url?: unknown;
  parent_id?: unknown;
}

export interface Report {
  run: Run;
  /** Each with a verdict for each of the run's `judges`. */
  answers: [Answer, ...(Values | null)[]][];
}

/** False for a run of only topics, notes or comments. */
export const hasAnswers = ({ kinds, summary }: Run) =>
  kinds.answer !== undefined || summary.succeeded === 0;
