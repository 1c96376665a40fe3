// What a reporter is given. docs/plugins/metrics.md describes the members.

export type Phrase = { en: string; zh?: string };
export type Unit = "rate" | "share" | "number" | "count" | "text" | "link";
export type Interval = [low: number, high: number];
export type Span = [start: number, end: number];

/** Words for the records that added to a numerator, and for the rest. */
export interface Split {
  counted: Phrase;
  rest?: Phrase;
}

export interface Figure {
  id: string;
  label: Phrase;
  definition: Phrase;
  unit: Unit;
  higher_is_better: boolean;
  split?: Split;
}

export interface Group {
  name: string;
  responses: number;
  questions: number;
  values: Partial<Record<string, number | null>>;
  intervals: Partial<Record<string, Interval | null>>;
  by_platform?: Group[];
}

export interface Column {
  id: string;
  label?: Phrase;
  unit?: Unit;
  role?: "cell" | "address" | "caption" | "badge" | "detail" | "low" | "high";
  evidence?: { among?: string[]; counted?: string; platform?: string };
  split?: Split;
  choices?: Phrase[];
}

export interface Table {
  id: string;
  title?: Phrase;
  columns: Column[];
  rows: unknown[][];
  rows_left_out?: number;
  form?: string;
  heading?: Phrase;
  note?: Phrase;
  question_type?: string;
  keys?: string[][];
  own_rows?: number[];
  places?: (number | null)[];
  placement?: "first" | "middle" | "last" | "appendix";
}

/** Whether groups that are shown side by side differ in a figure, or in its change. */
export interface GroupDifference {
  by: "platform" | "question_type" | "tag";
  tag?: string;
  figure: string;
  p_value: number;
  words: Phrase;
}

/** What a measured and a compared metric have in common. */
export interface Grouped<G> {
  id: string;
  type: string;
  traits: {
    lead_label?: Phrase;
    title?: Phrase;
    report_title?: Phrase;
    question_types?: Partial<Record<string, Phrase>>;
    order?: string[];
    also_shown?: Partial<Record<string, string[]>>;
    form?: string;
    hidden?: Partial<Record<string, string>>;
  };
  figures: Figure[];
  lead: string | null;
  total: G;
  by_platform: G[];
  by_question_type: G[];
  by_tag: { name: string; groups: G[]; groups_left_out?: number }[];
  differences?: GroupDifference[];
}

/** A day to mark on trends. */
export interface TrendEvent {
  date: string;
  label: Phrase;
}

export interface Metric extends Grouped<Group> {
  judge: string | null;
  by_question: Group[];
  by_question_left_out?: number;
  tables: Table[];
  notices: Phrase[];
  gist?: Phrase;
  key_findings?: Phrase[];
  events?: TrendEvent[];
}

export type Status = "succeeded" | "refused" | "truncated" | "failed" | "pending";
export type Counts = Record<Status | "planned", number>;

export interface Collection {
  run_id: string;
  collected_at: string;
  partial: boolean;
}

/** A metric's figures in one collection, and how they follow those before. */
export interface TrendPoint {
  run_id: string;
  series: string;
  group: Group;
  changed: ("settings" | "rejudged" | "mode" | "platforms" | "questions")[];
  step?: SharedChanges;
}

export type History = (Collection & { metrics: (TrendPoint & { id: string })[] })[];

export interface Change {
  before: number | null;
  after: number | null;
  difference: number | null;
  interval: Interval | null;
  p_value: number | null;
  verdict: "up" | "down" | "no_clear_change" | "not_comparable";
  is_better?: boolean;
  why_unclear?: Phrase;
}

export interface ChangedGroup {
  name: string;
  questions: number;
  changes: Partial<Record<string, Change>>;
  by_platform?: ChangedGroup[];
}

export type Side = "before" | "after";

type SharedChanges = Pick<ChangedGroup, "questions" | "changes">;

/** In its `changes`, `before` is the control's change and `after` that of the treated. */
export interface Lift extends Pick<ChangedGroup, "changes"> {
  treated: SharedChanges;
  control: SharedChanges;
  summary: Phrase[];
}

export interface ComparedMetric extends Grouped<ChangedGroup> {
  lift?: Lift;
  summary: Phrase[];
  comparable: boolean;
  unmatched: Record<
    Side,
    { questions: string[]; platforms: string[]; questions_left_out?: number }
  >;
}

export interface Comparison extends Record<Side, (Collection & { summary: Counts })[]> {
  experiment: string;
  treated?: string;
  /** The platform of each side, if channels are compared and not times. */
  channels?: [string, string];
  /** The name of each side, if the sides are periods such as months. */
  periods?: [Phrase, Phrase];
  notices: Phrase[];
  metrics: ComparedMetric[];
}

/** The group that a report leads with, and its platforms. */
export function leading<G extends { name: string; by_platform?: G[] }>(metric: Grouped<G>) {
  const group = metric.by_question_type.find(({ name }) => name === metric.lead);
  return { group: group ?? metric.total, platforms: group?.by_platform ?? metric.by_platform };
}

/** For each figure, whether the groups of one division differ. */
export const differencesBy = (metric: Grouped<unknown>, by: GroupDifference["by"], tag?: string) =>
  (metric.differences ?? []).filter((each) => each.by === by && each.tag === tag);

/** Those that the metric's `order` names come first. */
export function figuresInOrder({ traits: { order = [] }, figures }: Grouped<unknown>): Figure[] {
  const place = ({ id }: Figure) => (order.includes(id) ? order.indexOf(id) : order.length);
  return [...figures].sort((a, b) => place(a) - place(b));
}

/** The headline, and the other figures that have a value. */
export const shownFigures = (metric: Metric) =>
  figuresInOrder(metric).filter(({ id }, at) => at === 0 || metric.total.values[id] != null);

/** Of those, the ones that get a card: none that the metric hides at 0 and is 0 in this group. */
export const cardFigures = (metric: Metric, { values }: Group) =>
  shownFigures(metric).filter(({ id }) => metric.traits.hidden?.[id] !== "at_zero" || values[id]);

/** Its tables are what the run is for, and its figures estimate nothing. */
export const isList = ({ traits }: Pick<Metric, "traits">) => traits.form === "list";
