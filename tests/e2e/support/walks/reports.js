// From a run to a report, a link that a stranger opens, and a viewer's phone.

import assert from "node:assert/strict";
import { onPhone } from "./phone.js";
import { walk } from "./walk.js";

await walk(async (tools) => {
  const { page, context, click, type, see, shot, open, logIn, ask, values } = tools;
  const card = (title) => page.getByRole("article", { name: title });
  const chooseFormats = async (...wanted) => {
    const formats = page.getByRole("group", { name: "格式" }).getByRole("button");
    await formats.first().waitFor();
    for (const format of await formats.all()) {
      const isOn = (await format.getAttribute("aria-pressed")) === "true";
      if (isOn !== wanted.includes((await format.innerText()).toLowerCase())) await format.click();
    }
  };
  await logIn();
  await open(`reports?client=${encodeURIComponent("青叶茶业")}`);
  await see("还没有报告");
  await shot("empty");

  await click("机构信息");
  await type("机构名称", "远山咨询");
  const choose = (buffer) =>
    page
      .locator("input[type=file]")
      .setInputFiles({ name: "a.png", mimeType: "image/png", buffer });
  await choose(Buffer.from("no picture"));
  await see("无法读取这张图片");
  await choose(Buffer.from(values.logo, "hex"));
  await page.locator("dialog canvas").waitFor();
  await shot("agency");
  await click("保存");
  await see("已保存");

  await open(`reports?run=${values.young}`);
  await click("月报");
  await see("还没有连续两个月的数据");
  await shot("no-month");
  await click("取消");

  const month = page.getByLabel("月份", { exact: true });
  const chosenMonth = () => month.locator("option:checked").innerText();
  await open(`reports?run=${values.february}`);
  await click("月报");
  assert.equal(await chosenMonth(), "2026年2月");
  await click("取消");

  await page.clock.setFixedTime("2026-03-20");
  await open("reports?client=青叶茶业");
  await click("生成报告");
  await click("月报");
  assert.equal(await chosenMonth(), "2026年2月");
  await month.selectOption({ label: "2026年3月（尚未结束）" });
  await see("该月尚未结束");
  await onPhone(tools, "open-month");
  await click("取消");
  await page.clock.setSystemTime(new Date());

  await open(`runs/${values.run}`);
  await click("生成客户报告");
  await type("标题", "出错");
  await chooseFormats("card", "slip");
  await click("生成");
  await see("纸张用完了");
  await onPhone(tools, "failed");
  await type("标题", "青叶茶业三月第二周 AI 可见度周报");
  await chooseFormats("card");
  await page.route(
    "**/api/reports",
    async (route) => {
      await see("正在生成报告");
      await shot("busy");
      await route.continue();
    },
    { times: 1 },
  );
  await click("生成");
  await see("报告已生成");

  await click("生成报告");
  await page.getByLabel("运行", { exact: true }).selectOption({ index: 1 });
  await click("月报");
  await see("汇总该月的 1 次采集");
  await type("点评", "**提及率**明显上升。");
  await chooseFormats("card");
  await shot("month");
  await click("生成");
  const monthly = card("青叶茶业 2026年3月月报");
  await monthly.waitFor();

  await click("分享", monthly);
  await click("创建链接");
  await page.evaluate(() => {
    delete Navigator.prototype.clipboard; // As over plain HTTP.
    addEventListener("copy", () => (window.copied = String(getSelection())));
  });
  await click("复制");
  await see("已复制");
  const link = await page.evaluate(() => window.copied);
  assert.match(link, /\/shared\/\w{52}$/);
  await shot("share");
  await onPhone(tools, "share");

  const stranger = await context.browser().newPage({ viewport: { width: 390, height: 700 } });
  const strangersShot = (name) =>
    process.env.SOUNDING_SHOTS &&
    stranger.screenshot({ path: `${process.env.SOUNDING_SHOTS}/reports-${name}.png` });
  await stranger.goto(link);
  await see("远山咨询", stranger);
  await strangersShot("link");
  await click("打开", stranger);
  await see("A card", stranger);
  await click("撤销");
  await see("链接已撤销");
  await stranger.goto(link);
  await see("链接已失效", stranger);
  await strangersShot("dead-link");
  await click("关闭");

  await ask("review");
  await page.reload();
  await see("改变了其中的数字", monthly);
  await shot("list");
  await onPhone(tools, "list");
  await click("重新生成", monthly);
  await see("汇总该月的 1 次采集");
  await chooseFormats("card");
  await click("生成");
  await monthly.nth(1).waitFor();
  await click("归档", monthly.nth(1));
  await see("客户和链接都无法再打开");
  await click("已归档");
  await see("恢复", monthly);
  await click("删除", monthly);
  await click("删除");
  await see("没有已归档的报告");

  await click("退出登录");
  await type("用户名", values.viewer.name);
  await type("密码", values.viewer.password);
  await click("登录");
  await see("退出登录");
  await open("reports");
  await monthly.waitFor();
  assert.equal(await page.getByRole("article").count(), 2);
  assert.equal(await page.locator("main").getByRole("button").count(), 0);
  await shot("viewer");
  await onPhone(tools, "viewer", async () => {
    const download = page.waitForEvent("download");
    await click("PDF", monthly);
    assert.equal((await download).suggestedFilename(), "青叶茶业 2026年3月月报.pdf");
  });
});
