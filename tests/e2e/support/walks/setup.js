// What an analyst does to an experiment's form loses nothing, and mixes nothing in.

import assert from "node:assert/strict";
import { walk } from "./walk.js";

await walk(async ({ page, context, click, type, see, shot, open, logIn, ask, values }) => {
  const saved = async (name) => {
    await page.locator(".toast").getByText(`experiments/${name}.yaml`).waitFor();
    await page.locator(".toast").evaluate((toast) => toast.remove());
    return (await ask("files"))[name];
  };
  await logIn();

  // A copy of the demo shows its source, and leaves it behind once a platform is chosen.
  await click("复制并编辑");
  const steps = () =>
    page.locator("[data-step]").evaluateAll((all) => all.map(({ dataset }) => dataset.step));
  await see("不产生费用");
  assert.deepEqual(await steps(), values.steps);
  await page.locator("input[value=stand-in]").check();
  await see("已从副本中移除原实验的数据源");
  assert.ok(!(await steps()).includes("source/file"));
  await see("为实验命名");
  await type("实验名称", "甲");
  await type("问题", "哪款好？\n 哪款好? \n买什么？");
  await see("有 1 个问题重复出现");
  await shot("copy", true);

  // Spellings are edited, and a chip is typed with no Enter. One click saves it all.
  const target = page.getByLabel("目标品牌", { exact: true }).first();
  await target.clear();
  await target.pressSequentially("远岫 S9");
  await page.locator(".tag span", { hasText: "星渚M8" }).first().click();
  await page.keyboard.type("x");
  await page.keyboard.press("Enter");
  await page.getByLabel("竞品", { exact: true }).first().pressSequentially("松涧");
  await click("保存");
  const first = await saved("甲");
  assert.equal(first.sources, undefined);
  const { params } = first.judges[0];
  assert.deepEqual(params.competitor_brands, ["星渚M8x", "北汐L6", "青岑X7", "松涧"]);
  assert.deepEqual(params.aliases, { "远岫 S9": ["Yuanxiu S9"] });
  assert.deepEqual(params.domains, {
    "远岫 S9": ["yuanxiu.example"],
    星渚M8x: ["xingzhu.example"],
  });
  assert.equal(first.metrics[0].params.target_brand, "远岫 S9");

  // A second tab does not overwrite the first without asking.
  const other = await context.newPage();
  await other.goto(page.url());
  await other.getByLabel("每个问题提问次数").fill("7");
  await type("实验名称", "乙");
  await click("保存");
  await saved("乙");
  assert.deepEqual(Object.keys(await ask("files")), ["乙"]);
  await other.getByRole("button", { name: "保存", exact: true }).click();
  await see("实验已在别处被修改", other);
  await other.getByRole("button", { name: "另存为副本" }).click();
  await see("已保存为 experiments/甲-2.yaml", other);
  await other.getByLabel("实验名称").fill("乙");
  await other.getByRole("button", { name: "保存", exact: true }).click();
  await other.getByRole("button", { name: "两个都保留" }).click();
  await see("已保存为 experiments/乙-2.yaml", other);
  await other.close();
  const files = await ask("files");
  assert.deepEqual(Object.keys(files).sort(), ["乙", "乙-2"]);
  assert.deepEqual([files["乙"].repeat_count, files["乙-2"].repeat_count], [undefined, 7]);

  // A workbook's second sheet, which is one column with no header.
  await page.locator("[data-part=questions] input[type=file]").setInputFiles(values.workbook);
  await see(/表头/, page.locator("dialog .banner"));
  await page.getByLabel("工作表").selectOption("问题");
  await page.getByLabel("没有表头").check();
  await see("151 个问题");
  await see("有 1 个问题重复出现", page.locator("dialog"));
  await click("显示更多");
  await see("第 150 个问题");
  await shot("upload");
  await click("使用这些问题");
  await click("保存");
  assert.deepEqual(
    { ...(await saved("乙")).dataset, path: "" },
    { path: "", sheet: "问题", header: false },
  );

  // A budget asks for a price, which the form has a place for.
  await type("预算上限（元）", "5");
  await see(/价格/, page.locator("[data-part=estimate] .banner"));
  await type("输入（元 / 百万 Token）", "2");
  await type("输出（元 / 百万 Token）", "8");
  await see(/^¥\d/);

  await page.setViewportSize({ width: 390, height: 800 });
  await open("platforms");
  const button = page.getByRole("button", { name: "打开登录窗口" }).first();
  const { x, width } = await button.boundingBox();
  assert.ok(x >= 0 && x + width <= 390);
  await shot("phone");
});
