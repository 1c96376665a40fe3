// One report in the list.

import { type KeptReport, monthName, reportAddress } from "./kept";
import { Badge, Banner, Button, confirm, h, Icon, LinkButton, may, moment, post } from "sounding";
import { present, refresh, t, toast } from "sounding";

export interface CardActions {
  share: () => void;
  makeAgain: () => void;
}

const endingOf = (name: string) => name.slice(name.lastIndexOf("."));

function formatName(name: string, { files }: KeptReport): string {
  const ending = endingOf(name);
  if (files.some((other) => other.name !== name && endingOf(other.name) === ending)) return name;
  const names: Record<string, string> = { ".html": t("Web page", "网页"), ".xlsx": "Excel" };
  return names[ending] ?? (ending.startsWith(".") ? ending.slice(1).toUpperCase() : name);
}

function Upkeep({ report, share }: { report: KeptReport; share: () => void }) {
  const { id, title, archived, links = [] } = report;
  const archive = async () => {
    await post(`reports/${id}/archive`, { archived: !archived });
    refresh();
    toast(
      archived
        ? t("Restored, with its links.", "已恢复，其链接也恢复可用。")
        : t("Archived. Viewers and links no longer open it.", "已归档，客户和链接都无法再打开它。"),
    );
  };
  const remove = async () => {
    const body = t(
      `“${title}” is deleted for good, and its links stop working. Its runs stay.`,
      `“${title}”将被永久删除，其链接随即失效。运行记录不受影响。`,
    );
    if (!(await confirm(t("Delete this report?", "删除这份报告？"), body, t("Delete", "删除"))))
      return;
    await post(`reports/${id}/delete`);
    refresh();
  };
  return (
    <footer class="actions">
      {!archived && (
        <Button kind="quiet" action={share}>
          {t("Share", "分享")}
        </Button>
      )}
      <Button kind="quiet" action={archive}>
        {archived ? t("Restore", "恢复") : t("Archive", "归档")}
      </Button>
      <Button kind="quiet" action={remove}>
        {t("Delete", "删除")}
      </Button>
      {!archived && links.length > 0 && (
        <small>{t(`${links.length} working link(s)`, `${links.length} 个有效链接`)}</small>
      )}
    </footer>
  );
}

export function ReportCard({ report, share, makeAgain }: { report: KeptReport } & CardActions) {
  const { title, client, period, files, author, created_at, expires_at } = report;
  const opened = [".html", ".pdf"]
    .flatMap((ending) => files.filter(({ name }) => name.endsWith(ending)))
    .at(0);
  const facts = present([
    client,
    period && monthName(period),
    t("made on ", "生成于 ") + moment(created_at).day,
    author,
    expires_at && t("kept until ", "保留至 ") + moment(expires_at).day,
  ]);
  return (
    <article class="panel report-card" aria-label={title}>
      <header>
        <Icon name={period ? "compare" : "file"} />
        <div>
          <h2>
            {title}
            {period && <Badge tone="info">{t("Monthly", "月报")}</Badge>}
            {report.partial && <Badge tone="warn">{t("Partial", "结果不完整")}</Badge>}
          </h2>
          <p class="note">{facts.join(" · ")}</p>
        </div>
      </header>
      <div class="actions">
        {opened && (
          <LinkButton
            kind="primary"
            icon="open"
            newTab
            href={reportAddress(report, opened.name, true)}
          >
            {t("Open", "打开")}
          </LinkButton>
        )}
        {files.map(({ name }) => (
          <LinkButton icon="download" href={reportAddress(report, name)}>
            {formatName(name, report)}
          </LinkButton>
        ))}
      </div>
      {report.outdated && (
        <Banner
          tone="warn"
          action={
            may("analyst") && <Button action={makeAgain}>{t("Make it again", "重新生成")}</Button>
          }
        >
          {t(
            "Reviews or further answers have changed the figures since this report was made.",
            "这份报告生成之后，复核或补采改变了其中的数字。",
          )}
        </Banner>
      )}
      {may("analyst") && <Upkeep report={report} share={share} />}
    </article>
  );
}
