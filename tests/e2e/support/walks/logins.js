// An admin enters a key and logs in to a site, with no terminal and no display on the server.

import assert from "node:assert/strict";
import { untilFormShows } from "./login-site.js";
import { walk } from "./walk.js";

await walk(async ({ page, context, click, type, see, shot, logIn, open, values }) => {
  const row = (name) => page.locator(`[data-platform=${name}]`);
  const picture = page.getByLabel("网站页面");
  const spot = async (control) => {
    const { x, y, width } = await picture.boundingBox();
    return values.spots[control].map((at, axis) => (axis ? y : x) + (at * width) / 1280);
  };
  const press = async (control) => page.mouse.click(...(await spot(control)));
  const onPhone = async (name) => {
    await page.setViewportSize({ width: 390, height: 800 });
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= 390));
    await shot(`${name}-phone`);
    await page.setViewportSize({ width: 1360, height: 860 });
  };

  await logIn();
  await open("platforms");
  await click("填写密钥", row("local"));
  await type("密钥", "sk-ab****yz");
  await click("保存");
  await see("被星号或省略号遮住了");
  await shot("key");
  await onPhone("key");
  await type("密钥", "sk-wrong-0123456789");
  await click("保存");
  await see("密钥待测试", row("local"));
  await click("测试", row("local"));
  await see("密钥被拒绝", row("local"));
  await shot("refused", true);
  await click("更换密钥", row("local"));
  await type("密钥", " Bearer sk-good-0123456789 ");
  await page.keyboard.press("Enter");
  await see("密钥待测试", row("local"));
  await click("测试", row("local"));
  await see("可用", row("local"));
  await see("填写地址", page.locator("[data-key=FEISHU_URL]"));

  await click("打开登录窗口", row("kimi"));
  await see("等待中");
  await shot("busy");
  await untilFormShows(page);
  await press("away");
  await see("这个窗口只能访问该网站");
  await shot("window");
  await onPhone("window");
  await click("知道了");

  await press("name");
  const devtools = await context.newCDPSession(page);
  await devtools.send("Input.imeSetComposition", {
    text: "wang",
    selectionStart: 4,
    selectionEnd: 4,
  });
  await devtools.send("Input.insertText", { text: values.name_typed });
  await page.keyboard.press("Tab");
  await page.keyboard.type("wrong");
  await page.keyboard.press("Control+a");
  await page.keyboard.type(`${values.code.slice(0, 6)}!`);
  await page.keyboard.press("Backspace");
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate((text) => navigator.clipboard.writeText(text), values.code.slice(6));
  await page.keyboard.press("Control+v");

  const [x, y] = await spot("slider");
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 200, y, { steps: 5 });
  await page.mouse.up();
  await page.mouse.wheel(0, 300);

  await press("partner");
  await see(values.partner);
  await page.waitForFunction(
    () =>
      document.querySelector("canvas").getContext("2d").getImageData(900, 700, 1, 1).data[0] < 250,
  );
  await shot("popup");
  await press("submit");
  await page.getByText("关闭弹窗").waitFor({ state: "detached" });
  await press("submit");
  await see("已登录", row("kimi"));
  await shot("done");
  await onPhone("done");
});
