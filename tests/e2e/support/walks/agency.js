// An agency's whole way with no terminal: a key, a login, a new client, a schedule and a PDF, and
// then the client's own person, who reads it and can reach nothing of another client's.

import assert from "node:assert/strict";
import { untilFormShows } from "./login-site.js";
import { onPhone } from "./phone.js";
import { walk } from "./walk.js";

await walk(async (tools) => {
  const { page, click, type, see, shot, logIn, open, ask, address, values } = tools;
  const look = async (name) => {
    await shot(name, true);
    await onPhone(tools, name);
  };
  const platform = (name) => page.locator(`[data-platform=${name}]`);
  const client = (name) => page.locator(`[data-client="${name}"]`);
  const download = async (name, card) => {
    const coming = page.waitForEvent("download");
    await click("PDF", card);
    await ask("downloaded", name, await (await coming).path());
  };

  await logIn({ at: "" });
  await see("从一个品牌开始");
  await look("empty");
  const rival = await ask("add_another_client");

  await click("平台与登录");
  await click("填写密钥", platform("local"));
  await type("密钥", values.key);
  await click("保存");
  await see("密钥待测试", platform("local"));

  await click("添加提醒地址");
  await type("简称（字母或数字）", "sales");
  await type("群机器人的地址", values.alert_address);
  await look("alert-address");
  await click("保存");
  await see("用于提醒", page.locator("[data-key=ALERT_SALES]"));

  await click("打开登录窗口", platform("kimi"));
  const picture = page.getByLabel("网站页面");
  const press = async (control) => {
    const { x, y, width } = await picture.boundingBox();
    const [across, down] = values.spots[control].map((at) => (at * width) / 1280);
    await page.mouse.click(x + across, y + down);
  };
  await untilFormShows(page);
  await press("name");
  await page.keyboard.insertText(values.login.name);
  await press("code");
  await page.keyboard.type(values.login.code);
  await press("submit");
  await see("已登录", platform("kimi"));

  await click("概览");
  await click("新建客户");
  await type("品牌名", "泉悦");
  await type("品类", "净水器");
  await click("起草问题");
  await click("下一步");
  await page.getByRole("checkbox", { name: /^local/ }).check();
  await click("下一步");
  await click("开始试跑");
  await see("清澜", page.locator("[data-part=rivals]"));
  await type("每个问题提问次数", "1");
  await click("仅保存");
  await see("已保存为");

  await click("概览");
  await click("泉悦", client("泉悦"));
  await click("设置预算");
  await type("每月预算（元）", "50元");
  await click("保存");
  await see("请只填写数字");
  await type("每月预算（元）", "50");
  await click("保存");
  await see("/ ¥50.00");
  await click("编辑");
  await page.getByLabel("运行频率").selectOption({ label: "按固定间隔" });
  await type("间隔", "0.05");
  await page.getByLabel("单位").selectOption({ label: "分钟" });
  await click("保存");
  await see("已保存为");

  // Nobody starts this run. Its answers wait, so that it is the only one.
  await ask("await_call");
  await click("概览");
  await see("运行中", client("泉悦"));
  await look("busy");
  await click("泉悦", client("泉悦"));
  await click("暂停");
  await see("已暂停");
  await ask("answer");
  await see("100.0%", page.locator("[data-part=standing]"));
  await look("client");

  await click("报告", page.locator("main"));
  await click("机构信息");
  await type("机构名称", "远山咨询");
  const logo = { name: "a.png", mimeType: "image/png", buffer: Buffer.from(values.logo, "hex") };
  await page.locator("input[type=file]").setInputFiles(logo);
  await page.locator("dialog canvas").waitFor();
  await click("保存");
  await see("已保存");
  await click("生成报告");
  await type("标题", "泉悦首期报告");
  await type("点评", "首期**全部提及**，但排在清澜之后。");
  await click("生成");
  await page.getByRole("article", { name: "泉悦首期报告" }).waitFor();
  await open(`reports?run=${rival}`);
  await click("月报");
  await click("生成");
  const monthly = page.getByRole("article", { name: /云杉家居/ });
  await download("month", monthly);
  const rivalsFile = await monthly.getByRole("link", { name: "PDF" }).getAttribute("href");

  await click("成员");
  await click("添加成员");
  await type("用户名", "泉悦 李经理");
  await click("保存");
  await see("请为查看者选择客户");
  await click("泉悦");
  await look("person");
  await click("保存");
  await see("关闭后不会再显示");
  const password = await page.locator("dialog code").last().innerText();
  await look("password");
  await click("完成");
  await click("新建令牌");
  await type("用途", "周报脚本");
  await click("分析师");
  await click("保存");
  await see(/^sounding_/);
  await click("完成");
  await look("people");

  await ask("refuse_key");
  await click("平台与登录");
  await click("测试", platform("local"));
  await see("密钥被拒绝", platform("local"));
  await click("概览");
  await see("local：", client("泉悦"));
  await see("个百分点", client("云杉家居"));
  await look("overview");
  await click("退出登录");
  await see("登录工作台");

  await logIn({ name: "泉悦 李经理", password, at: "" });
  assert.deepEqual(await page.locator("aside nav a").allInnerTexts(), values.viewers_menu);
  await see("100.0%", client("泉悦"));
  assert.doesNotMatch(await page.locator("body").innerText(), /云杉|¥/);
  await look("viewer");
  await click(/100\.0%/);
  await click("原文");
  await see("滤芯便宜");
  assert.equal(
    await page
      .locator("main")
      .getByRole("button", { name: /复核|删除|归档/ })
      .count(),
    0,
  );
  await look("viewer-records");
  await click("指标");
  await page.locator("[data-figure]").first().waitFor();
  await shot("viewer-run", true);
  await click("报告", page.locator("aside"));
  await download("first", page.getByRole("article", { name: "泉悦首期报告" }));
  assert.equal(await page.getByRole("article").count(), 1);
  for (const foreign of [`runs/${rival}`, "clients?name=云杉家居", "people", "experiments"]) {
    await click("趋势");
    await see("再运行一次");
    await open(foreign);
    await see("要找的内容不存在");
  }
  await look("viewer-refused");
  assert.equal((await page.request.get(new URL(rivalsFile, address).href)).status(), 404);

  await click("改密码");
  await type("当前密码", password);
  for (const label of ["新密码", "再次输入新密码"]) await type(label, "quanyue-2027!");
  await look("own-password");
  await click("保存");
  await see("密码已修改");
  await click("退出登录");
  await see("登录工作台");

  await logIn({ at: "clients?name=云杉家居" });
  await click("归档", page.locator("main header").first());
  await see("恢复");
  await click("概览");
  await click("已归档");
  await see("83.3%", client("云杉家居"));
  await look("archived");
  await click("云杉家居");
  await click("删除");
  await see("《云杉家居 2026年3月月报》及其分享链接");
  await click("永久删除");
  await see("名称不一致");
  await look("deleting");
  await type("输入客户名称以确认", "云杉家居");
  await click("永久删除");
  await client("泉悦").waitFor();
  assert.equal(await page.locator("[data-client]").count(), 1);
});
