// Long lists and tables, which show their first items until more are asked for.

import { isPaper } from "../edition";
import { amount, t } from "../words";
import { classes } from "./parts";
import { type ComponentChildren, h } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

export interface Paging<T> {
  first?: number;
  step?: number;
  /** How many follow the given items. */
  leftOut?: number;
  /** Fetches some of those, from an offset. */
  fetchFrom?: (offset: number) => Promise<T[]>;
  /** Such an item stands out, and is shown wherever it ranks. */
  pinned?: (item: T, index: number) => boolean;
}

/** Whether a reader is printing the page, and so wants all that it folds away. */
export function usePrinting(): boolean {
  const [isPrinting, setPrinting] = useState(false);
  useLayoutEffect(() => {
    const stay = new AbortController();
    addEventListener("beforeprint", () => setPrinting(true), { signal: stay.signal });
    addEventListener("afterprint", () => setPrinting(false), { signal: stay.signal });
    return () => stay.abort();
  }, []);
  return isPrinting && !isPaper;
}

/** The items on show, each with its index, and the line that offers more. A printout gets them all. */
export function usePaging<T>(given: T[], paging: Paging<T>): [[T, number][], ComponentChildren] {
  const { first = 12, step = 100, leftOut = 0, fetchFrom, pinned } = paging;
  const [steps, setSteps] = useState(0);
  const [fetched, setFetched] = useState<{ after: T[]; items: T[] }>();
  const [problem, setProblem] = useState("");
  const later = fetched?.after === given ? fetched.items : [];
  const items = [...given, ...later];
  const count = usePrinting() || items.length <= first + 3 ? Infinity : first + steps * step;
  const shown = items.flatMap((item, at): [T, number][] =>
    at < count || pinned?.(item, at) ? [[item, at]] : [],
  );
  const total = given.length + leftOut;
  const showMore = async () => {
    try {
      if (fetchFrom && count + step > items.length && items.length < total)
        setFetched({ after: given, items: [...later, ...(await fetchFrom(items.length))] });
      setSteps(steps + 1);
      setProblem("");
    } catch (error) {
      setProblem(error instanceof Error ? error.message : String(error));
    }
  };
  const [part, whole, absent] = [shown.length, total, leftOut].map((each) => amount(each));
  const line = shown.length < total && (
    <p class="pager">
      {t(`Showing ${part} of ${whole}.`, `共 ${whole} 项，已显示 ${part} 项。`)}
      {leftOut > 0 &&
        !fetchFrom &&
        !isPaper &&
        t(` The last ${absent} are not in this file.`, `最后 ${absent} 项未收入本文件。`)}
      {(fetchFrom ?? shown.length < items.length) && (
        <button type="button" onClick={() => void showMore()}>
          {t("Show more", "显示更多")}
        </button>
      )}
      {problem && <span class="bad"> {problem}</span>}
    </p>
  );
  return [shown, line];
}

export interface Heading {
  label: ComponentChildren;
  isText?: boolean;
}

export const textHeading = (label: string): Heading => ({ label, isText: true });

export function Grid<T>(
  props: Paging<T> & {
    headings: Heading[];
    rows: T[];
    cells: (row: T, index: number) => ComponentChildren;
    class?: string;
  },
) {
  const [shown, line] = usePaging(props.rows, props);
  if (props.rows.length === 0) return <p class="empty">{t("None.", "无。")}</p>;
  return (
    <div>
      <div class="scroll">
        <table class={props.class}>
          <thead>
            <tr>
              {props.headings.map(({ label, isText }) => (
                <th class={classes(isText && "text")}>{label}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {shown.map(([row, at]) => (
              <tr key={at} class={classes(props.pinned?.(row, at) && "own")}>
                {props.cells(row, at)}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {line}
    </div>
  );
}
