// The stand-in of login_site.py, as the workbench's window shows it.

/** Waits until its form is drawn, since a page takes no click before that. */
export async function untilFormShows(page) {
  await page.getByLabel("网站页面").waitFor();
  // The form's first input has a dark border, and an empty page has none.
  await page.waitForFunction(() => {
    const { data } = document.querySelector("canvas").getContext("2d").getImageData(96, 60, 8, 1);
    return data.some((light) => light < 200);
  });
}
