// Tracking a brand with the button beside it.

import assert from "node:assert/strict";
import { walk } from "./walk.js";

await walk(async ({ page, click, see, shot, open, logIn, ask, values }) => {
  const buttons = () =>
    page
      .getByRole("button", { name: /^追踪 / })
      .evaluateAll((all) => all.map((button) => button.ariaLabel));
  const show = async (run) => {
    await open(`runs/${run}`);
    await see(run, page.locator("header"));
    await page.locator("[data-part=brands]").waitFor();
  };
  await logIn();

  await show(values.saved);
  assert.deepEqual(await buttons(), ["追踪 青岑", "追踪 北汐"]);
  await shot("before", true);
  await click("追踪 青岑");
  await see("已写入 experiments/saved.yaml");
  await see("青岑", page.locator("[data-part=brands]"));
  assert.deepEqual(await buttons(), ["追踪 北汐"]);
  await shot("after");
  const tracked = page.url();
  await show(values.saved);
  await click("追踪 青岑");
  await see("本次运行已包含此项");
  assert.equal(page.url(), tracked);

  await show(values.owners);
  await click("追踪 北汐");
  await see("只有本机的所有者才能修改该文件");
  assert.equal(await page.locator(".to-add").textContent(), "competitor_brands: [北汐]\n");
  await shot("left-alone");

  await show(values.by_model);
  assert.deepEqual(await buttons(), ["追踪 青岑", `追踪 ${values.odd}`]);
  await click(`追踪 ${values.odd}`);
  await see("预计费用");
  await shot("consent");
  await click("取消");
  await page.locator("[aria-busy]").waitFor({ state: "detached" });
  assert.equal(await ask("calls"), 3);
  await click(`追踪 ${values.odd}`);
  await see("预计费用");
  await click("开始");
  await see(`追踪 ${values.odd}：已重新评判`);
  assert.equal(await ask("calls"), 6);
});
