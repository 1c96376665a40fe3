// What a person has settled so far, and the experiment that it makes.

import { type Entry, type Experiment, type Step, t, useState, type Values } from "sounding";
import { weightValue } from "sounding";

/** The arguments of `brand new`. An empty one is not given. */
export interface Subject {
  name: string;
  category: string;
  client: string;
  place: string;
  kind: string;
  llm: string;
  sheet: string;
}

export interface Question {
  id: string;
  query: string;
  intent: string;
  weight?: number | string;
}

type Lists = Partial<Record<string, string[]>>;

export interface BrandParams {
  target_brand: string;
  products?: Lists;
  aliases?: Lists;
  key_dimensions?: string[];
  dimension_keywords?: Lists;
}

/** What `brand new` gives. */
export interface Drafted {
  config: Values & { client: string; judges: [{ params: BrandParams }, ...Step[]] };
  kind: string;
  questions: Question[];
  notices: string[];
  model?: { error?: string };
}

/** What `brand advice` gives. */
export interface Advice {
  run_id: string;
  failed?: boolean;
  answers: number;
  rivals: {
    name: string;
    other_names: string[];
    answers: number;
    example: string;
    proposed: boolean;
  }[];
  brandless: { query: string }[];
  unknown: { query: string }[];
  size: { answers: number } | null;
}

export interface Draft {
  step: number;
  subject: Subject;
  drafted?: Drafted & { from: Subject };
  questions: Question[];
  isWeighted: boolean;
  aliases: string[];
  products: string[];
  /** The brand's own, as they were typed. */
  sites: string[];
  dimensions: string[];
  keywords: Lists;
  platforms: Entry[];
  repeats: number | string | undefined;
  /** One that is going on. */
  trial?: { job: string; run: string | null };
  advice?: Advice;
  rivals: string[];
  /** The words of the questions that are left out. */
  dropped: string[];
  /** Set where the experiment was saved but did not start, so that it is not saved twice. */
  saved?: { name: string; file: string; version: string };
}

export interface Editing {
  draft: Draft;
  change: (members: Partial<Draft>) => void;
  forget: () => void;
}

export const steps = { brand: 0, questions: 1, platforms: 2, trial: 3, confirm: 4 };

const blank = (client: string): Draft => ({
  step: steps.brand,
  subject: { name: client, category: "", client, place: "", kind: "", llm: "", sheet: "" },
  questions: [],
  isWeighted: false,
  aliases: [],
  products: [],
  sites: [],
  dimensions: [],
  keywords: {},
  platforms: [],
  repeats: 3,
  rivals: [],
  dropped: [],
});

/** The draft outlives a look at another screen, a reload and a new login. */
export function useDraft(client: string): Editing {
  const key = `new client ${client}`;
  const read = (): Draft => ({
    ...blank(client),
    ...(JSON.parse(sessionStorage.getItem(key) ?? "{}") as Partial<Draft>),
  });
  const [draft, setDraft] = useState(read);
  return {
    draft,
    change(members) {
      sessionStorage.setItem(key, JSON.stringify({ ...read(), ...members }));
      setDraft(read());
    },
    forget() {
      sessionStorage.removeItem(key);
      setDraft(read());
    },
  };
}

/** Without differences of case, width, spaces and marks. */
export const bare = (text: string) =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s~]|(?![#%&])\p{P}/gu, "");

export const brandOf = ({ drafted }: Draft) => drafted?.config.judges[0].params.target_brand ?? "";

export const namesBrand = (draft: Draft, { query }: Question) =>
  [brandOf(draft), ...draft.aliases, ...draft.products].some(
    (name) => bare(name) !== "" && bare(query).includes(bare(name)),
  );

export const keptQuestions = ({ questions, dropped }: Draft) =>
  questions.filter(({ query }) => query.trim() !== "" && !dropped.includes(query.trim()));

export const answersToEach = ({ platforms, repeats }: Draft) =>
  platforms.reduce((sum, entry) => {
    const own = typeof entry === "string" ? undefined : (entry as Values).repeat_count;
    return sum + Number(own ?? repeats ?? 1);
  }, 0);

/** The judge refuses a name that two brands have, so the first keeps it. */
function aliasesOf(draft: Draft): Lists {
  const brand = brandOf(draft);
  const taken = new Set([brand, ...draft.aliases, ...draft.products, ...draft.rivals].map(bare));
  const isFree = (name: string) => !taken.has(bare(name)) && taken.add(bare(name));
  const ofRivals = (draft.advice?.rivals ?? [])
    .filter(({ name }) => draft.rivals.includes(name))
    .map(({ name, other_names }) => [name, other_names.filter(isFree)] as const);
  return Object.fromEntries([[brand, draft.aliases] as const, ...ofRivals]);
}

/** Without its empty lists, or nothing if all are. */
function filled(lists: Lists): Lists | undefined {
  const entries = Object.entries(lists).filter(([, items]) => items?.length);
  return entries.length > 0 ? Object.fromEntries(entries) : undefined;
}

/** A path stays, to be refused: a shop's page does not make the whole site the brand's. */
export const hostsOf = ({ sites }: Draft) => [
  ...new Set(
    sites
      .flatMap((typed) => typed.normalize("NFKC").toLowerCase().replaceAll("。", ".").split(/\s+/))
      .map((site) => site.replace(/^(https?:\/\/)?(www\.)?|\/$/g, "")),
  ),
];

export const keywordsOf = ({ keywords }: Draft, dimension: string) =>
  (Object.hasOwn(keywords, dimension) && keywords[dimension]) || [];

export function experimentOf(draft: Draft): Experiment {
  const { drafted, dimensions, isWeighted } = draft;
  const params = {
    target_brand: brandOf(draft),
    competitor_brands: draft.rivals,
    products: filled({ [brandOf(draft)]: draft.products }),
    aliases: filled(aliasesOf(draft)),
    domains: filled({ [brandOf(draft)]: hostsOf(draft) }),
    key_dimensions: dimensions.length > 0 ? dimensions : undefined,
    dimension_keywords: filled(
      Object.fromEntries(dimensions.map((name) => [name, keywordsOf(draft, name)])),
    ),
  };
  const [, ...otherJudges] = drafted?.config.judges ?? [];
  return {
    ...drafted?.config,
    language: t("en", "zh"),
    platforms: draft.platforms,
    repeat_count: draft.repeats,
    judges: [{ type: "brand", params }, ...otherJudges],
    inputs: keptQuestions(draft).map(({ id, query, intent, weight }) => ({
      id,
      query: query.trim(),
      [t("intent", "意图")]: intent,
      weight: isWeighted ? weightValue(weight) : undefined,
    })),
  };
}
