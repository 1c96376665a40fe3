// The page SDK: what a plugin's page imports as "sounding". docs/plugins/pages.md is the guide.

export { Fragment, h } from "preact";
export type { ComponentChildren, ComponentType } from "preact";
export { useCallback, useEffect, useLayoutEffect, useMemo } from "preact/hooks";
export { useReducer, useRef, useState } from "preact/hooks";

export * from "../figures/cells";
export * from "../figures/grid";
export * from "../figures/parts";
export * from "../figures/ranking";
export * from "../figures/timeline";
export * from "../records/chips";
export * from "../records/text";
export { marksOf } from "../records/marks";
export type { Mark } from "../records/marks";
export type { Column, Figure, Group, Metric, Phrase, Span, Table } from "../report";
export * from "../words";

export * from "./api";
export * from "./collections";
export * from "./controls";
export * from "./data";
export * from "./dialogs";
export * from "./feed";
export * from "./form";
export * from "./icons";
export * from "./job-window";
export * from "./jobs";
export { listOf } from "./keyed";
export * from "./known";
export * from "./logins";
export * from "./names";
export * from "./prices";
export * from "./question-lines";
export * from "./records";
export { addScreen, addStarter, addStepForm, addVerdictView, share, shared } from "./registry";
export type { ScreenEntry, StepForm, VerdictView } from "./registry";
export * from "./removal";
export * from "./review";
export * from "./review-state";
export * from "./route";
export * from "./schedule-field";
export { browsersZone, type Schedule, scheduleWords } from "./schedule-forms";
export * from "./schedule-status";
export * from "./types";
export * from "./ui";
export * from "./verdict";
