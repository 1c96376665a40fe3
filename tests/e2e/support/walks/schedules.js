// An analyst schedules an experiment, sees it run and fail, pauses it, and schedules the board.

import assert from "node:assert/strict";
import { onPhone } from "./phone.js";
import { walk } from "./walk.js";

await walk(async ({ page, click, type, see, shot, logIn, open, ask }) => {
  const tile = (file) => page.locator(`[data-file="${file}"]`);
  const often = (label) => page.getByLabel("运行频率").selectOption({ label });
  const weekly = tile("experiments/周报.yaml");
  await logIn();
  await open("experiments");
  await click("复制并编辑", tile("configs/owner.yaml"));
  await see("没有沿用它的定时设置");
  await click("保存");
  await see("已保存为");
  assert.equal(await ask("saved", "月报"), null);

  await open("experiments");
  await click("编辑", weekly);
  await often("按 cron 表达式");
  await type("cron 表达式", "0 0 9 * * ?");
  await see("请去掉秒和年份", page.locator("[data-part=schedule]"));
  await shot("wrong", true);
  await often("每周");
  await type("时间", "08:30");
  await click("周四");
  await see(/每月约 8.\d 次，预计费用 ¥\d/);
  await shot("form", true);
  await onPhone({ page, shot }, "form");
  await click("保存");
  await see("已保存为 experiments/周报.yaml");
  assert.deepEqual(await ask("saved", "周报"), { cron: "30 8 * * 1,4", zone: "Asia/Shanghai" });
  await open("experiments");
  await see("每周一、周四 08:30", weekly);
  await see(/下次运行 .* 08:30/, weekly);

  await ask("hurry");
  await see("正在运行", weekly);
  await shot("running");
  await click("暂停", weekly);
  await see("已暂停", weekly);
  await ask("answer");
  await see("1 条失败", weekly);
  await shot("failed");
  await onPhone({ page, shot }, "failed");
  await click("查看这次运行", weekly);
  await see("结果不完整");

  await click("热搜榜");
  await click("定时采集");
  await see("每月约 4,380 次");
  await shot("weibo-dialog");
  await click("保存");
  await see("下次运行");
  await onPhone({ page, shot }, "weibo");
  assert.deepEqual(await ask("saved", "weibo"), { every: "10m" });
  await click("定时采集");
  await often("不定时");
  await click("保存");
  await page.locator(".schedule-status").waitFor({ state: "detached" });
});
