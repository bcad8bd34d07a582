/** Opens the file, and gives the times from its choice until the first page is drawn and until all is listed. */
export async function openInReader(rig, path, awaited = ['drawn', 'listed'], beforeChoice) {
  const page = await rig.open('/reader.html');
  await page.setViewport({ width: 1440, height: 900 });
  const input = await page.waitForSelector('[type=file]');
  await page.evaluate(() => {
    const signs = {
      drawn: '[aria-label="Page 1"][aria-busy=false]',
      listed: '[aria-label=Indicators][aria-busy=false] li',
    };
    window.times = {};
    addEventListener('change', () => Object.assign(window, { started: performance.now() }), true);
    new MutationObserver(() => {
      for (const [name, sign] of Object.entries(signs))
        if (document.querySelector(sign)) window.times[name] ??= performance.now() - window.started;
    }).observe(document.body, { subtree: true, childList: true, attributeFilter: ['aria-busy'] });
  });
  await beforeChoice?.(page);
  await input.uploadFile(path);
  await page.waitForFunction(
    (names) => names.every((name) => window.times[name]),
    { polling: 500, timeout: 0 },
    awaited,
  );
  return { page, ...(await page.evaluate(() => window.times)) };
}
