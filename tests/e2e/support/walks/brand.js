// An analyst sets up a brand experiment, runs it, reads the answers, corrects one, and compares.

import assert from "node:assert/strict";
import { walk } from "./walk.js";

await walk(async ({ page, click, type, see, shot, open, logIn, ask, values }) => {
  const figure = (id) => page.locator(`[data-figure=${id}] + .value strong`);
  const shows = (id, text) => figure(id).getByText(text, { exact: true }).waitFor();

  await open();
  await type("密码", "not the password");
  await click("登录");
  await see("用户名或密码不正确");
  await shot("login");
  await logIn();

  for (const [name, words] of [
    ["趋势", "还没有可供观察的指标"],
    ["两期对比", "需要两次运行才能对比"],
    ["运行记录", "还没有运行记录"],
    ["团队", "当前是单机工作区"],
    ["实验", "还没有实验"],
  ]) {
    await click(name);
    await see(words);
    await shot(`empty-${name}`);
  }

  await click("新建实验");
  await see("填写目标品牌");
  await shot("setup-empty");
  await type("目标品牌", "远岫S9");
  await type("竞品", "星渚M8、北汐L6，青岑X7");
  await type("关键卖点", "长续航");
  await page.keyboard.press("Enter");
  await click("移除 长续航");
  await type("关键卖点", "续航, 空间");
  await page.getByText("更多设置").first().click();
  await type("品牌别名 远岫S9", "Yuanxiu S9");
  await type("问题", "家用 SUV 哪款好？\n\n三十万左右买什么车？\n");
  await page.locator("[data-part=questions] input[type=file]").setInputFiles({
    name: "问题.csv",
    mimeType: "text/csv",
    buffer: Buffer.from(values.gbk_csv, "hex"),
  });
  await see(/“文件编码”.*选“GBK（简体中文版 Excel）”/, page.locator("dialog .banner"));
  await page.getByLabel("文件编码").selectOption("GBK（简体中文版 Excel）");
  await see("六座车有什么推荐？");
  await click("使用这些问题");
  await type("每个问题提问次数", "2");
  await type("实验名称", "远岫周报");
  await page.locator("input[value=deepseek-api]").check();
  await see(/密钥.*DEEPSEEK_API_KEY|DEEPSEEK_API_KEY.*密钥/);
  assert.ok(await page.getByRole("button", { name: "保存并运行" }).isDisabled());
  await page.locator("input[value=deepseek-api]").uncheck();
  for (const name of values.platforms) await page.locator(`input[value=${name}]`).check();
  await page
    .locator(".facts div", { hasText: "将采集回答" })
    .getByText("16", { exact: true })
    .waitFor();
  await see(/^¥\d/);
  await shot("setup", true);

  await click("YAML");
  const yaml = await page.getByLabel("YAML").and(page.locator("textarea")).inputValue();
  assert.match(yaml, /target_brand: 远岫S9/);
  await type("YAML", `${yaml}out: elsewhere\n`);
  await see("不能在工作台中设置 out");
  await shot("setup-yaml");
  await type("YAML", yaml);
  await click("表单");
  await see("Yuanxiu S9");
  await page.reload();
  await see("已恢复上次未保存的修改");
  await click("表单");
  await see("Yuanxiu S9");

  // The run goes on while no page is open, and can be stopped and resumed.
  await click("保存并运行");
  await see("关闭本页面不会中断运行");
  await page.goto("about:blank");
  await ask("answer", 6);
  await open("runs");
  await see("运行中");
  await click("远岫周报", page.locator("main"));
  await page.locator(".progress").getByText("已评判 6 条").waitFor();
  await see("已收到的前几条");
  await shot("run-live");
  await click("停止");
  await click("立即停止");
  await see("结果不完整：10 条未执行");
  await shot("run-partial");
  await ask("answer", 100);
  await click("继续运行");
  await see("已完成");
  await shows("inclusion_rate", "62.5%");
  await see("95% 区间");
  await shot("run", true);
  await shot("run-top");

  // From a figure to its answers, where markup stays text.
  await figure("inclusion_rate").click();
  const drawer = page.locator("dialog.drawer");
  await drawer.locator("mark.primary").first().waitFor();
  assert.equal(await drawer.locator("article").count(), 10);
  assert.deepEqual(
    new Set(await drawer.locator("mark.primary").allTextContents()),
    new Set(["远岫S9"]),
  );
  await see(values.markup, drawer);
  assert.equal(await drawer.locator("img").count(), 0);
  await shot("answers");
  await click(/^未提及/);
  await see("那辆岫字头的新车", drawer);
  assert.equal(await drawer.locator("article").count(), 6);

  // Reviewing from the keyboard.
  await click("复核");
  const record = () => page.locator(".case").getAttribute("data-record");
  const first = await record();
  await page.keyboard.press("1");
  await see(`${first} 已保存`);
  const second = await record();
  await ask("review", second);
  await page.keyboard.press("3");
  await see("你的复核未保存");
  await see("测试同事");
  await shot("review-stale");
  await page.keyboard.press("2");
  await page.keyboard.press("Control+Enter");
  await see("请至少修改一项判断");
  await click("是");
  await page.locator(".passage .text-of").evaluate((passage) => {
    const node = [...passage.childNodes].find(({ data }) => data?.includes("那辆岫字头"));
    const start = node.data.indexOf("那辆");
    getSelection().setBaseAndExtent(node, start, node, start + 8);
    passage.dispatchEvent(new MouseEvent("mouseup", { bubbles: true }));
  });
  assert.equal(await page.getByLabel("原文依据").inputValue(), "那辆岫字头的新车");
  await type("理由", "用昵称提到了目标品牌");
  await shot("review");
  await page.keyboard.press("Control+Enter");
  await see(`${second} 已保存`);
  await page.keyboard.press("k");
  await see("提及远岫S9 → 是");
  await page.keyboard.press("Escape");
  await see("已更正", drawer);
  await click("关闭");
  await shows("inclusion_rate", "68.8%");
  await see("含 1 条人工更正");

  await click("原文与复核");
  await page.getByLabel("全部复核状态").selectOption("已复核");
  await page.locator("article").nth(2).waitFor({ state: "detached" });
  await see("判断正确", page.locator(".records"));
  await shot("records");
  await type("搜索原文", "没有这句话");
  await see("没有符合条件的记录");

  await click("下载");
  const downloading = page.waitForEvent("download");
  await click("下载", page.locator("tr", { hasText: "report.xlsx" }));
  assert.equal((await downloading).suggestedFilename(), "report.xlsx");
  await shot("files");
  const opening = page.context().waitForEvent("page");
  await click("查看报告");
  const report = await opening;
  await see("68.8%", report);
  assert.equal(await report.evaluate(() => window.origin), "null");
  await report.close();

  // A second run, in which one platform fails and then recovers, gives a trend and a comparison.
  await ask("fail", true);
  await click("实验");
  await see("68.8%");
  await shot("experiments");
  await click("运行");
  await see("预计费用");
  await shot("confirm");
  await click("开始运行");
  await click("查看原因");
  await see("stand-in is out of order", page.locator(".records"));
  await shot("run-failed");
  await ask("fail", false);
  await click("继续运行");
  await see("已完成");
  await click("与上一期对比");
  await see("各项指标");
  await see("−6.3 个百分点");
  await shot("compare");
  await click("趋势");
  await page.locator(".point").nth(1).waitFor();
  await shot("trends");
  await click("运行记录");
  await page.locator("tbody tr").nth(1).waitFor();
  await shot("runs");

  await open("runs/run-that-is-not");
  await see("要找的内容不存在");
  await shot("missing");
  await click("平台与登录");
  await see("缺少密钥", page.locator("[data-platform=deepseek-api]"));
  await click("打开登录窗口", page.locator("[data-platform=kimi]"));
  await page.getByLabel("网站页面").waitFor();
  await shot("platforms");
  await ask("log_in");
  await see("已登录", page.locator("[data-platform=kimi]"));

  await click("English");
  await click("Experiments");
  await click("Edit");
  await see("Likely cost");
  await shot("english");
  await page.setViewportSize({ width: 420, height: 860 });
  await click("Runs");
  await click("远岫周报");
  await see("Inclusion Rate");
  await shot("narrow");
  await click("Log out");
  await see("Log in to the workbench");
});
