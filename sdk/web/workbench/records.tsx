// Lists of records.

import { Link, present } from "../figures/parts";
import { marksOf } from "../records/marks";
import { SourcedText } from "../records/sources";
import { t } from "../words";
import { Loaded, useData } from "./data";
import { Feed } from "./feed";
import { may, platformName } from "./known";
import { statuses } from "./names";
import { openReview } from "./review";
import { canBeReviewed, ReviewBadges } from "./review-state";
import type { Filter, Judge, Row } from "./types";
import { Badge, Banner, Button, Empty, More } from "./ui";
import { markingOf, Verdict } from "./verdict";
import { Fragment, h } from "preact";
import { useMemo, useReducer } from "preact/hooks";

export function RecordCard(props: {
  row: Row;
  judge?: Judge;
  keys?: string[];
  review?: () => void;
}) {
  const { row, judge, keys } = props;
  const { model, repeat, source_url: url, sources, citations_known: known } = row.details;
  const origin = [
    platformName(row.platform),
    model,
    !!repeat && t(`repeat ${repeat}`, `第 ${repeat} 次`),
  ];
  return (
    <article class="record" data-record={row.output_id}>
      <header>
        <div>
          {row.query && <h3>{row.query}</h3>}
          <p class="note">
            {present([...origin, row.output_id]).join(" · ")}
            {typeof url === "string" &&
              /^https?:/.test(url) && [" · ", <Link url={url}>{t("Source", "原文链接")}</Link>]}
          </p>
        </div>
        {row.status !== "ok" && <Badge tone="bad">{statuses[row.status] ?? row.status}</Badge>}
        <ReviewBadges row={row} judge={judge} />
        {canBeReviewed(row, judge) && props.review && (
          <Button action={props.review}>{t("Review", "复核")}</Button>
        )}
      </header>
      {row.verdict && <Verdict verdict={row.verdict} row={row} judge={judge} keys={keys} />}
      {row.error && <Banner tone="bad">{row.error}</Banner>}
      {row.verdict_error && !row.verdict && (
        <Banner tone="warn">{t("Not judged: ", "评判失败：") + row.verdict_error}</Banner>
      )}
      <SourcedText
        kind={row.kind}
        text={row.text}
        marks={marksOf(row.verdict, markingOf(judge), keys)}
        sources={Array.isArray(sources) ? sources : []}
        citationsKnown={known !== false}
      />
    </article>
  );
}

/** A feed with its first page. It lasts until the `keys` change, so a refresh loses no page. */
export function useFeed<F extends Feed>(make: () => F, keys: unknown[]) {
  const feed = useMemo(make, [JSON.stringify(keys)]);
  const data = useData(() => feed.at(0).then(() => feed), keys);
  const [, count] = useReducer<number, undefined>((last) => last + 1, 0);
  const redraw = () => count(undefined);
  return { ...data, redraw, more: () => feed.more().then(redraw) };
}

/** Paged. Reviewing one record leads on through the rest, and none leaves the list meanwhile. */
export function RecordList(props: {
  run: string;
  filter: Filter;
  judge?: Judge;
  /** The names that stand out. */
  keys?: string[];
  onReviewed?: () => void;
}) {
  const { run, judge, keys } = props;
  const filter = { judge: judge?.id, ...props.filter };
  const data = useFeed(() => new Feed(run, filter), [run, filter]);
  const onSaved = () => {
    data.redraw();
    props.onReviewed?.();
  };
  return (
    <Loaded data={data}>
      {(feed) =>
        feed.rows.length === 0 ? (
          <Empty icon="search" title={t("No such record", "没有符合条件的记录")} />
        ) : (
          <>
            <div class="records">
              {feed.rows.map((row, index) => (
                <RecordCard
                  key={row.output_id}
                  row={row}
                  judge={judge}
                  keys={keys}
                  review={
                    may("analyst")
                      ? () => void openReview({ feed, index, judge, onSaved })
                      : undefined
                  }
                />
              ))}
            </div>
            {feed.hasMore && <More action={data.more} />}
          </>
        )
      }
    </Loaded>
  );
}
