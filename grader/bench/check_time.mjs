// How long the practice page takes to answer Check, in Chromium.
//
//   node grader/bench/check_time.mjs practice/index.html
//
// For each exercise it taps every line on offer and checks. The time runs from the click until the
// verdict is laid out. It is the page's own CPU time, so a busy machine does not count.
import { pathToFileURL } from 'node:url';
import { PHONE, launch } from '../tests/pages/browsers.mjs';

const browser = await launch('chrome', 'light');
try {
  const page = await browser.newPage();
  await page.setViewport(PHONE);
  await page.goto(pathToFileURL(process.argv[2]).href);
  const session = await page.createCDPSession();
  await session.send('Performance.enable');
  const threadMs = async () =>
    (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'ThreadTime').value * 1000;

  const times = [];
  for (const address of await page.$$eval('.exercises a', (links) => links.map((link) => link.hash))) {
    await page.evaluate((hash) => new Promise((resolve) => {
      addEventListener('hashchange', resolve, { once: true });
      location.hash = hash;
    }).then(() => {
      for (const each of document.querySelectorAll('.lines .tile, .choice')) each.click();
      for (const input of document.querySelectorAll('.draft input')) input.value = input.value.replaceAll('…', '1');
      return document.body.offsetHeight;
    }), address);
    const before = await threadMs();
    await page.evaluate('document.querySelector(".check").click(), document.querySelector(".verdict").offsetHeight');
    times.push((await threadMs()) - before);
  }
  times.sort((a, b) => a - b);
  console.log(`${times.length} exercises: median ${times[times.length >> 1].toFixed(1)} ms, slowest ${times.at(-1).toFixed(1)} ms`);
} finally {
  await browser.close();
}
