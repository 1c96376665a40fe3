// A merchant archives, restores and deletes a person, and then an analysis.

import assert from "node:assert/strict";
import { onPhone } from "./phone.js";
import { walk } from "./walk.js";

await walk(async ({ page, click, see, shot, logIn, ask, values }) => {
  await logIn();
  await click("寻找线索");
  await see("全部 2");
  await shot("people");
  const card = page.locator(`[data-person=${values.person}]`);
  await card.getByLabel("备注").fill("暂不联系");
  await click("归档", card);
  await card.waitFor({ state: "detached" });
  await page.getByLabel("已归档").check();
  await see("预算30万", card);
  assert.equal(await card.getByLabel("备注").inputValue(), "暂不联系");
  await onPhone({ page, shot }, "archived");
  await click("恢复", card);
  await see("没有符合条件的人");
  await page.getByLabel("已归档").click();
  await see("预算30万", card);

  await click("删除", card);
  await see("此人的 2 条笔记或评论");
  await shot("confirm");
  await click("取消");
  assert.equal(await ask("outputs"), 4);
  await click("删除", card);
  await click("永久删除", page.locator("dialog"));
  await card.waitFor({ state: "detached" });
  assert.equal(await ask("outputs"), 2);

  await page.locator("[data-stage=list]").click();
  await see("归档此分析");
  await shot("analysis");
  await onPhone({ page, shot }, "analysis");
  await click("归档此分析");
  await see("还没有线索");
  await page.getByText("已归档的分析（1）").click();
  await shot("archived-analyses");
  await onPhone({ page, shot }, "archived-analyses");
  await click("恢复");
  await see("示例业主乙");
  await page.locator("[data-stage=list]").click();
  await click("删除此分析");
  await see("它读到的 2 条笔记和评论");
  await onPhone({ page, shot }, "confirm-analysis");
  await click("永久删除");
  await see("还没有线索");
});
