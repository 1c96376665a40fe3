// A merchant goes from their own words, through a search of the demo site, to reviewed leads.

import assert from "node:assert/strict";
import { onPhone } from "./phone.js";
import { walk } from "./walk.js";

await walk(async ({ page, click, type, see, shot, logIn, ask, values }) => {
  const part = (id) => page.locator(`[data-part=${id}]`);
  const stage = (id) => page.locator(`[data-stage=${id}]`).click();
  const field = (name) => page.locator(`[data-field=${name}]`);
  const hasLoaded = (picture) => picture.evaluate((image) => image.decode());

  await logIn();
  await click("寻找线索");
  await see("你想找什么样的客户");
  await shot("empty");
  await stage("list");
  await see("还没有线索");
  await shot("empty-list");

  await stage("brief");
  await type("业务描述", `我们做老房翻新和全包。想找预算15万以上的业主。${values.markup}`);
  await click("整理成草稿");
  await see("草稿，待确认");
  await see("“想找预算15万以上的业主”", field("conditions"));
  await field("region").locator(".banner").waitFor();
  await see(values.markup);
  await shot("draft");
  await onPhone({ page, shot }, "draft");
  await click("修改");
  await type("服务地区", "杭州");
  await click("保存为草稿");
  await see("手动填写", field("region"));
  await click("确认需求");
  await see("以下内容是否准确");
  await shot("confirm");
  await click("确认无误");
  await see(/renovation@/);
  await shot("brief");

  await click("去搜索");
  const offered = page.locator("[data-part=search] .toggles button");
  await offered.first().waitFor();
  for (const word of await offered.all()) {
    assert.equal(await word.getAttribute("aria-pressed"), "true");
    await word.click();
  }
  await type("搜索词", "装修求推荐");
  await type("标题须包含其一", "装修、翻新");
  await type("标题不得包含", "招募 案例");
  await type("每个搜索词读几篇", "3");
  await shot("search");
  await onPhone({ page, shot }, "search");
  await ask("switch", { login_wall: true });
  await click("开始搜索并阅读");
  await see(/正在搜索并阅读|搜索未能完成/);
  await shot("busy");
  await see("搜索未能完成");
  await see("网站要求登录");
  await shot("failed");
  await onPhone({ page, shot }, "failed");
  await ask("switch", { login_wall: false });
  await click("重试未完成的部分");

  const results = (await ask("search", "装修求推荐")).slice(0, 20);
  const passed = results.filter(({ title }) => /装修|翻新/.test(title) && !/招募|案例/.test(title));
  await see(`共 20 条标题，${passed.length} 条通过筛选，已阅读 3 篇`);
  await see("含排除词", part("screening"));
  await see("不含“装修”“翻新”", part("screening"));
  await shot("screening");
  await onPhone({ page, shot }, "screening");

  await click("阅读笔记");
  for (const { id } of passed.slice(0, 3)) {
    const card = page.locator(`[data-note="${id}"]`);
    const { title, comments } = await ask("note", id);
    await see(title, card);
    await see("条回复", card);
    const texts = await card.locator(".note-comments .text-of").allInnerTexts();
    assert.deepEqual(
      texts,
      comments.flatMap((comment) => [comment, ...comment.replies]).map(({ text }) => text),
    );
  }
  await see("图片，未解读");
  await shot("reading");
  await onPhone({ page, shot }, "reading");
  await click("步骤截图");
  await hasLoaded(page.locator(".screenshots img").first());
  await shot("trails");
  await page.goBack();

  await click("分析需求");
  await see("分析谁有需求");
  await shot("analyse");
  await click("开始分析");
  await see("正在分析");
  await shot("analysing");
  await ask("answer");
  await see("条笔记或评论分析失败");
  await see("—", page.locator("[data-figure=leads]"));
  await shot("analysis-failed");
  await ask("mend");
  await click("重试未完成的部分");
  await page.locator("[data-stage=analysis] .done").waitFor();
  await shot("analysis");
  await onPhone({ page, shot }, "analysis");

  await click("设置定时");
  await page.getByLabel("运行频率").selectOption({ label: "按固定间隔" });
  await see("费用无法预估");
  await shot("schedule");
  await click("保存");
  await see("下次运行", part("repeat"));
  await onPhone({ page, shot }, "scheduled");

  await click("查看线索");
  const leads = page.locator(".lead-card");
  await leads.first().locator("mark").first().waitFor();
  const count = Number(await page.locator("[data-figure=leads] strong").innerText());
  assert.ok(count >= 2);
  assert.equal(await leads.count(), Math.min(count, 10));
  await shot("list");
  await onPhone({ page, shot }, "list");

  const reviewing = async (at) => {
    const id = await leads.nth(at).getAttribute("data-record");
    await page.locator(`.case[data-record="${id}"]`).waitFor();
  };
  await click("逐条复核");
  await reviewing(0);
  await hasLoaded(page.locator(".lead-screenshot"));
  await page.keyboard.press("1");
  await reviewing(1);
  await page.keyboard.press("2");
  await page.keyboard.press("q");
  await page.keyboard.press("b");
  await click("不相关");
  await type("理由", "问的是别的事");
  await shot("review");
  await page.keyboard.press("Control+Enter");
  await see("已更正", leads.nth(1));
  await page.keyboard.press("Escape");
  await see("判断正确", leads.first());
  await see(new RegExp(`^${count - 1}$`), page.locator("[data-figure=leads]"));
  await shot("reviewed");

  await click("English");
  await see("Review one by one");
  await shot("english");
  await onPhone({ page, shot }, "english");
  await click("All that was analysed");
  await page.locator(".record").first().waitFor();
  await shot("all");

  await stage("search");
  const notes = [
    { kind: "note", id: "n", text: values.markup, fields: { partial: true, stopped: "budget" } },
    { kind: "comment", id: "c", parent_id: "n", text: "[图片]", fields: { content: "media" } },
  ];
  await page.locator("input[type=file]").setInputFiles({
    name: "notes.jsonl",
    mimeType: "text/plain",
    buffer: Buffer.from(notes.map((note) => JSON.stringify(note)).join("\n")),
  });
  await click("Import");
  await see("Partial · The time was used up");
  await see("Only pictures, not interpreted");
  await see(values.markup);
  await page
    .locator("option:checked", { hasText: /^notes.jsonl · / })
    .waitFor({ state: "attached" });
  await shot("imported");
});
