// From the queue of negative answers, a reviewer removes, flips and adds opinions.

import assert from "node:assert/strict";
import { walk } from "./walk.js";

await walk(async ({ page, click, type, see, shot, open, logIn, values }) => {
  await logIn();
  await open(`runs/${values.run}`);
  const cards = page.locator("[data-part=negative_answers] article");
  await see("售后很差", cards);
  assert.equal(await cards.count(), 2);
  await shot("queue", true);
  await cards.filter({ hasText: "售后很差" }).locator(".ask").click();
  await click("复核");
  await see("批评：售后", page.locator(".case"));
  await page.keyboard.press("2");

  const field = (label) => page.locator(".correction > .field", { hasText: label });
  const add = async (label, theme) => {
    await field(label).locator("input").fill(theme);
    await page.keyboard.press("Enter");
  };
  for (const theme of ["售后", "价格"])
    await field("批评青岑").getByRole("button", { name: theme }).click();
  await add("称赞青岑", "价格");
  await add("称赞青岑", "保温");
  await type("原文依据", "价格偏高");
  await type("理由", "说的是别家");
  await shot("correction");
  await page.keyboard.press("Control+Enter");
  await see("已经是最后一条");
  await click("关闭");
  await click("关闭");
  await cards.nth(1).waitFor({ state: "detached" });
  await see("保温", page.locator("[data-part=themes]"));
});
