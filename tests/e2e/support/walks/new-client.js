// A new client, from the brand's name to the first run.

import assert from "node:assert/strict";
import { walk } from "./walk.js";

await walk(async ({ page, click, type, see, shot, open, logIn, ask }) => {
  const part = (id) => page.locator(`[data-part=${id}]`);
  const field = (label) => page.getByLabel(label, { exact: true });
  const look = async (name) => {
    await shot(name, true);
    await page.setViewportSize({ width: 390, height: 800 });
    await shot(`${name}-phone`, true);
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= 390), name);
    await page.setViewportSize({ width: 1360, height: 860 });
  };
  const upload = async (text) => {
    const file = { name: "事实.csv", mimeType: "text/csv", buffer: Buffer.from(text) };
    await page.locator("input[type=file]").setInputFiles(file);
    await see("移除");
  };
  await logIn();

  await open("new-client?client=泉悦集团");
  await type("品牌名", "泉悦");
  await type("品类", "净水器");
  await upload("产品,属性,值\n泉悦R6,价格,\n");
  await click("起草问题");
  await see("“价格”没有值");
  await look("brand");
  await click("移除");
  await upload("产品,属性,值\n泉悦R6,价格,2999元\n");
  await field("模型").selectOption({ label: "broken" });
  await click("起草问题");
  await see("模型 broken 调用失败");
  await click("上一步");
  await field("模型").selectOption({ label: "demo" });
  await click("起草问题");
  await click("重新起草");

  await see("共 42 个问题");
  await type("问题 1", "厨下净水器哪个牌子好？");
  await click("删除问题 2");
  await click("移除 小泉泉");
  await field("为每个问题设置权重（如搜索量）").check();
  await type("问题 1 的权重", "500");
  await type("补充问题", "母婴净水器怎么选？");
  await click("下一步");
  await see("请为“母婴净水器怎么选？”填写");
  await type("问题 42 的权重", "1,5");
  await click("下一步");
  await see("的权重是“1,5”");
  await type("问题 42 的权重", "1,200");
  await type(
    "补充问题",
    "问题\t搜索量\n1. 净水器十大品牌有哪些？ | 1.1万\n2、小户型净水器选哪个？\t3000",
  );
  await type("官网域名", "https://shop.example/quanyue");
  await click("下一步");
  await see("不带路径");
  await see("最重的 2 个占了 88% 的权重");
  await look("questions");
  await click("移除 https://shop.example/quanyue");
  await type("官网域名", "https://www.Quanyue.example/");
  await click("下一步");

  await see("缺少密钥");
  await see("无需密钥", page.locator(".option", { hasText: "Ollama" }));
  await page.getByRole("checkbox", { name: /^broken/ }).check();
  await page.getByRole("checkbox", { name: /^demo/ }).check();
  await open("platforms");
  await see("密钥");
  await page.goBack();
  await page.reload();
  await type("输入（元 / 百万 Token）", "2");
  await type("输出（元 / 百万 Token）", "8");
  await look("platforms");
  await click("下一步");

  await see("费用未知");
  await click("开始试跑");
  await see("没有得到任何回答");
  await look("trial-failed");
  await click("上一步");
  await page.getByRole("checkbox", { name: /^broken/ }).uncheck();
  await click("下一步");
  await see("¥0.58", part("trial"));
  const calls = await ask("calls");
  await click("开始试跑");
  await see("0 / 72");
  await page.reload();
  await see("0 / 72");
  await look("trial-going");
  await ask("answer");

  await see("72 条", part("rivals"));
  assert.equal(await ask("calls"), calls + 72);
  await page.getByRole("checkbox", { name: "北汐" }).uncheck();
  await type("竞品", "远岫");
  await page.getByRole("checkbox", { name: /不太懂/ }).uncheck();
  await type("每个问题提问次数", "1");
  await see(/^¥/, part("size"));
  await see("¥0.34", part("estimate"));
  await see("35（加权后相当于 2 个）", part("size"));
  assert.equal(
    await part("size")
      .getByText(/^约 \d+ 个百分点/)
      .count(),
    0,
  );
  await look("confirm");
  await click("保存并运行");
  await page.waitForURL(/#\/runs\/run-/);
  await see("已完成", page.locator("header"));
  await open("new-client?client=泉悦集团");
  assert.equal(await field("品类").inputValue(), "");
  await shot("empty");

  await type("品类", "家政");
  await click("起草问题");
  await see("按“服务”起草");
  await click("下一步");
  await page.getByRole("checkbox", { name: /^demo/ }).check();
  await see("与实验“泉悦-2”中的价格相同");
  assert.equal(await field("输出（元 / 百万 Token）").inputValue(), "8");
  await look("prices");
  await page.getByRole("checkbox", { name: /^demo/ }).uncheck();
  await page.getByRole("checkbox", { name: /^DeepSeek API/ }).check();
  assert.equal(await field("输出（元 / 百万 Token）").inputValue(), "");
  await click("下一步");
  await see("重试", part("trial"));
  await click("跳过试跑");
  await see("重新检查");
  await see("目前未知", part("size"));
  assert.ok(await page.getByRole("button", { name: "保存并运行" }).isDisabled());
  await shot("skipped", true);
  await click("仅保存");
  await see("已保存为 experiments/泉悦集团.yaml");
});
