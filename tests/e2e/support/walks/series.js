// Compare opens on a series' last two collections, and puts the earlier one before.

import assert from "node:assert/strict";
import { walk } from "./walk.js";

await walk(async ({ page, open, logIn, values }) => {
  await logIn();
  for (const address of ["compare", `compare?before=${values.after}&after=${values.before}`]) {
    await open("trends");
    await page.locator(".point.latest").waitFor();
    await open(address);
    await page.getByText("被引用率由 100.0% 下降到 10.0%").waitFor();
    assert.equal(await page.getByLabel("前期").locator(":checked").count(), 1);
    assert.match(await page.getByLabel("前期").locator(":checked").textContent(), /重新评判/);
  }
});
