// An analyst edits questions that have weights, and reads the report.

import assert from "node:assert/strict";
import { onPhone } from "./phone.js";
import { walk } from "./walk.js";

await walk(async ({ page, click, type, see, shot, logIn }) => {
  await logIn();
  await click("编辑");
  const typed = await page.getByLabel("问题", { exact: true }).inputValue();
  assert.equal(typed, "问题0 | 1.2万\n问题1 | 300\n问题2 | 40");
  // Another question in one's place does not get its tags.
  await type("问题", "问题0 | 1.2万\n1.5匹空调哪个好 | 300\n问题2 | 40");
  await see("带有标签，如“1.5匹空调哪个好”");
  const edited = "问题0 | 1.2万\n问题1改过 | 300\n问题2 | 45\n4、新问题";
  await type("问题", edited);
  await see("没有填写“搜索量”");
  await shot("missing");
  await type("问题", `${edited}\t1,000`);
  await click("保存");
  await see("已保存");
  await onPhone({ page, shot }, "questions");
});
