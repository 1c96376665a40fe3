// An analyst asks Compare for a lift and for two channels, and downloads the client's page.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { walk } from "./walk.js";

await walk(async ({ page, open, logIn, see, click, shot }) => {
  const choose = (label) => page.getByLabel("要回答的问题").selectOption({ label });
  await logIn();
  await open("compare");
  await choose("“投放=是”的问题是否比其余问题提升更多");
  await see("目标问题的被引用率表现优于其余问题");
  await shot("lift", true);
  const downloaded = page.waitForEvent("download");
  await click("下载对比报告");
  assert.match(await readFile(await (await downloaded).path(), "utf8"), /表现优于其余问题/);

  await choose("本期 a 与 b 是否有差异");
  await see("同样的问题，被引用率确有差异");
  await shot("channels", true);
});
