// What plugins' pages add to the workbench. docs/plugins/pages.md is the guide.

import type { Hints } from "./form";
import type { IconName } from "./icons";
import type { Route } from "./route";
import type { Experiment, Judge, Need, Row, Values } from "./types";
import type { ComponentType } from "preact";

export interface ScreenEntry {
  /** The first part of its address. */
  id: string;
  title: string;
  /** One of the workbench's, or the `d` of a path in a box of 24 by 24. */
  icon?: IconName | { path: string };
  /** The heading over it in the menu. */
  group?: string;
  /** The menu is sorted by it. The workbench's own screens have 0 and 100, and the default is 50. */
  order?: number;
  /** Who is shown it. The default is "analyst". */
  needs?: Need;
  /** It sets up a new client's work. The overview of clients leads to it, and the menu does not. */
  beginsClient?: boolean;
  Screen: ComponentType<{ route: Route }>;
}

/** How a step's form differs from the one that its schema gives. */
export interface StepForm {
  title?: string;
  hints?: Hints;
  /** Gives the experiment with whatever else follows from a change to the step's parameters. */
  adjust?: (experiment: Experiment, change: { before: Values; after: Values }) => Experiment;
}

export type VerdictView = ComponentType<{ verdict: Values; judge: Judge; row: Row }>;

export const registry = {
  screens: [] as ScreenEntry[],
  forms: new Map<string, StepForm>(),
  verdictViews: new Map<string, VerdictView>(),
  starters: [] as Experiment[],
  shared: new Map<string, unknown>(),
};

export function addScreen(screen: ScreenEntry): void {
  if (registry.screens.some(({ id }) => id === screen.id))
    throw new Error(`There is a screen "${screen.id}" already.`);
  registry.screens.push(screen);
}

/** `plugin` is KIND/NAME. */
export const addStepForm = (plugin: string, form: StepForm) =>
  void registry.forms.set(plugin, form);

/** It stands in place of the chips under the records of that judge. */
export const addVerdictView = (judge: string, view: VerdictView) =>
  void registry.verdictViews.set(judge, view);

/** What a new experiment begins with. The last that is added is used, as that is the user's. */
export const addStarter = (experiment: Experiment) => void registry.starters.push(experiment);

/** Offers something to the pages that need this plugin. */
export const share = (name: string, value: unknown) => void registry.shared.set(name, value);

/** What a page among the manifest's `needs` has shared. Those are loaded first. */
export function shared(name: string): unknown {
  if (!registry.shared.has(name)) throw new Error(`No page has shared "${name}".`);
  return registry.shared.get(name);
}
