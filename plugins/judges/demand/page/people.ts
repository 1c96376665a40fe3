// The list of leads over all readings, as `sounding leads` gives it.

import { type Cells, command, follow, type Job, post, t, type Tone } from "sounding";

export type Progress = "new" | "contacted" | "won" | "dropped";

export const progresses: [state: Progress, words: string, tone: Tone][] = [
  ["new", t("New", "待跟进"), "info"],
  ["contacted", t("Contacted", "已联系"), "warn"],
  ["won", t("Won", "已成交"), "good"],
  ["dropped", t("Dropped", "已放弃"), "plain"],
];

export interface Lead extends Cells {
  lead_id: string;
  run_id: string;
  judge: string;
  output_id: string;
  is_current: boolean;
}

export interface Person {
  person_id: string;
  who: string | null;
  known_by: "author_id" | "nickname" | "post";
  state: Progress;
  note: string;
  archived: boolean;
  /** Of an archived person, who has no `leads`. */
  quote: string | null;
  revision: number;
  leads: Lead[];
}

export interface People {
  client: { name: string; all: string[]; refreshing: boolean };
  runs: number;
  runs_left_out: number;
  counts: Record<Progress, number>;
  /** How many are archived, whatever was selected. */
  archived: number;
  total: number;
  people: Person[];
}

export interface Selection {
  client?: string;
  state?: Progress;
  search: string;
  archived?: boolean;
}

export const loadPeople = (selection: Selection, limit: number) =>
  command<People>("leads list", { ...selection, limit });

export const changePerson = (
  person: Person,
  client: string,
  change: { state?: Progress; note?: string; based_on?: number },
) =>
  command<Person>("leads set", {
    person: person.person_id,
    client,
    based_on: person.revision,
    ...change,
  });

export const archivePerson = ({ person_id: person }: Person, client: string, archived: boolean) =>
  command(archived ? "leads archive" : "leads restore", { person, client });

/** Unless it is `confirmed`, this only says what would go. */
export async function deletePerson(
  { person_id: person }: Person,
  client: string,
  confirmed = false,
) {
  const request = { command: "leads delete", arguments: { person, client }, confirmed };
  return follow(await post<Job<{ removal: { question: string } }>>("commands", request));
}

export async function downloadPeople(selection: Selection): Promise<void> {
  const { sheet } = await command<{ sheet: string }>("leads list", { ...selection, sheet: true });
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([sheet], { type: "text/csv" }));
  link.download = t("leads.csv", "全部线索.csv");
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
