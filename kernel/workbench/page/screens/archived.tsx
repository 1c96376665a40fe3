import { Empty, h, href, LinkButton, type Route, t } from "sounding";

export const showsArchived = ({ query }: Route) => query.get("archived") === "true";

/** Leads from a screen's list to what has been archived of it, and back. */
export const ArchiveLink = ({ route }: { route: Route }) =>
  showsArchived(route) ? (
    <LinkButton icon="back" href={href(route.screen)}>
      {t("Leave the archive", "退出归档列表")}
    </LinkButton>
  ) : (
    <LinkButton kind="quiet" href={href(route.screen, { archived: "true" })}>
      {t("Archived", "已归档")}
    </LinkButton>
  );

export const NothingArchived = () => (
  <Empty icon="file" title={t("Nothing is archived", "没有已归档的内容")}>
    {t(
      "What you archive leaves the lists and stops its schedules. Nothing of it is lost.",
      "归档的内容不再出现在列表中，定时运行也会暂停，但数据都会保留。",
    )}
  </Empty>
);
