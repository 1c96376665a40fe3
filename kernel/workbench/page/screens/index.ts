// The workbench's own screens, added as a plugin adds its own. It opens on the first.

import { ClientsScreen } from "./clients/clients";
import { CompareScreen } from "./compare";
import { ExperimentsScreen } from "./experiments";
import { PeopleScreen } from "./people/people";
import { PlatformsScreen } from "./platforms";
import { PluginsScreen } from "./plugins";
import { ReportsScreen } from "./reports/reports";
import { RunsScreen } from "./runs";
import { TeamScreen } from "./team";
import { TrendsScreen } from "./trends";
import { addScreen, type ScreenEntry, t } from "sounding";

const serving = { group: t("Clients", "客户"), order: -20 };
const asking = { group: t("What AI says", "AI 可见度"), order: 0 };
const workspace = { group: t("Workspace", "工作区"), order: 100 };

// prettier-ignore
const screens: ScreenEntry[] = [
  { ...serving, id: "clients", title: t("Overview", "概览"), icon: "clients", needs: "viewer", Screen: ClientsScreen },
  { ...serving, order: -10, id: "reports", title: t("Reports", "报告"), icon: "file", needs: "viewer", Screen: ReportsScreen },
  { ...asking, id: "experiments", title: t("Experiments", "实验"), icon: "flask", Screen: ExperimentsScreen },
  { ...asking, id: "trends", title: t("Trends", "趋势"), icon: "trend", needs: "viewer", Screen: TrendsScreen },
  { ...asking, id: "compare", title: t("Compare", "两期对比"), icon: "compare", needs: "viewer", Screen: CompareScreen },
  { ...workspace, id: "runs", title: t("Runs", "运行记录"), icon: "history", needs: "viewer", Screen: RunsScreen },
  { ...workspace, id: "platforms", title: t("Platforms", "平台与登录"), icon: "plug", Screen: PlatformsScreen },
  { ...workspace, id: "people", title: t("People", "成员"), icon: "person", needs: "admin", Screen: PeopleScreen },
  { ...workspace, id: "plugins", title: t("Plugins", "插件"), icon: "blocks", Screen: PluginsScreen },
  { ...workspace, id: "team", title: t("Team", "团队"), icon: "team", Screen: TeamScreen },
];
screens.forEach(addScreen);
