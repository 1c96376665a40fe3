// Walks the workbench in Chromium. Workbench.walk() starts a script that uses this.

import assert from "node:assert/strict";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

const given = JSON.parse(process.env.WALK);
const shots = process.env.SOUNDING_SHOTS;

const flags = [
  "--disable-gpu",
  "--no-proxy-server",
  "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
];

/** What a walk can do with a page. Things are found by the words that a person sees. */
function toolsFor(page) {
  const front = () => page.locator("dialog[open], body:not(:has(dialog[open]))").last();
  const exactly = (name) => (typeof name === "string" ? { name, exact: true } : { name });
  return {
    page,
    click: (name, within = front()) =>
      within
        .getByRole("button", exactly(name))
        .or(within.getByRole("link", exactly(name)))
        .first()
        .click(),
    type: (label, text) =>
      front().getByLabel(label, { exact: true }).filter({ visible: true }).last().fill(text),
    see: (text, within = page) =>
      within.getByText(text).filter({ visible: true }).first().waitFor(),
    shot: async (name, fullPage = false) => {
      if (!shots) return;
      await page.locator(".skeleton").first().waitFor({ state: "detached" });
      await page.screenshot({ path: `${shots}/${given.name}-${name}.png`, fullPage });
    },
  };
}

/**
 * Calls `steps` with the tools above, and with `values`, `context`, `password`, `logIn()`,
 * `open(path)` and `ask(hook, ...arguments)`, which calls the test's hook. The walk also fails if
 * the page throws, breaks its content security policy or asks any other site for anything.
 */
export async function walk(steps) {
  const browser = await chromium.launch({ executablePath: given.chromium, args: flags });
  const context = await browser.newContext({
    viewport: { width: 1360, height: 860 },
    timezoneId: "Asia/Shanghai",
  });
  context.setDefaultTimeout(Number(process.env.SOUNDING_WALK_TIMEOUT_MS ?? 90_000));
  const faults = [];
  context.on("weberror", (error) => faults.push(error.error().stack));
  context.on("console", (message) => {
    if (message.text().includes("Content Security Policy")) faults.push(message.text());
  });
  context.on("request", (request) => {
    if (!request.url().startsWith(given.address)) faults.push(request.url());
  });
  const input = createInterface({ input: process.stdin });
  const answers = input[Symbol.asyncIterator]();
  const ask = async (...request) => {
    console.log(JSON.stringify(request));
    return JSON.parse((await answers.next()).value);
  };
  const tools = toolsFor(await context.newPage());
  const open = (path = "") => tools.page.goto(`${given.address}#/${path}`);
  const logIn = async ({ name = "admin", password = given.password, at = "experiments" } = {}) => {
    await open(at);
    await tools.type("用户名", name);
    await tools.type("密码", password);
    await tools.click("登录");
    await tools.see("退出登录");
  };
  try {
    await steps({ ...tools, ...given, context, open, logIn, ask });
    if (!given.values.expects_errors) assert.deepEqual(faults, []);
  } catch (error) {
    console.error(faults, await tools.page.locator("body").innerText());
    if (shots) await tools.page.screenshot({ path: `${shots}/${given.name}-failure.png` });
    throw error;
  } finally {
    input.close();
    await browser.close();
  }
}
