// A path is taught in a window inside the page.

import { untilFormShows } from "./login-site.js";
import { onPhone } from "./phone.js";
import { walk } from "./walk.js";

await walk(async (tools) => {
  const { page, click, type, shot, logIn, values } = tools;
  await logIn({ at: "paths/learn" });
  await type("起始页面", values.url);
  await type("站点名称", "shop");
  await click("开始演示");
  await untilFormShows(page);
  await shot("window", true);
  await onPhone(tools, "window");
});
