// Uses the pages that tour_test.c wrote, as a student would, and has axe-core look at each state.
// Nothing here depends on a page's words, so it runs in any language.
//
//   node tour.mjs chrome|firefox
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { pathToFileURL } from 'node:url';
import { DESKTOP, PHONE, launch, tool } from './browsers.mjs';

// Each pair of a scheme, a size and a language comes up once.
const SETTINGS = {
  light: [['en', DESKTOP], ['vi', PHONE]],
  dark: [['en', PHONE], ['vi', DESKTOP]],
};

function fault(text) {
  console.error(text);
  process.exitCode = 1;
}

class Visitor {
  constructor(page, scheme, locale) {
    Object.assign(this, { page, scheme, locale });
    page.on('pageerror', (error) => fault(error.message));
  }

  open(path) {
    return this.page.goto(pathToFileURL(`${this.locale}/${path}`).href);
  }

  texts(selector) {
    return this.page.$$eval(selector, (found) =>
      found.filter((each) => each.checkVisibility()).map((each) => (each.matches('input, textarea') ? each.value : each.textContent)));
  }

  async sees(selector, ...texts) {
    assert.deepEqual(await this.texts(selector), texts, selector);
  }

  async has(selector, count = 1) {
    assert.equal((await this.texts(selector)).length, count, selector);
  }

  async tap(...lines) {
    for (const line of lines) await (await this.page.$$('.tile'))[(await this.texts('.tile')).indexOf(line)].click();
  }

  async type(...lines) {
    for (const line of lines) {
      await this.page.keyboard.type(line);
      await this.page.keyboard.press('Enter');
    }
  }

  async tabTo(selector) {
    for (let tabs = 0; !(await this.page.$(`${selector}:focus`)); tabs++) {
      assert.ok(tabs < 30, `Tab reaches ${selector}`);
      await this.page.keyboard.press('Tab');
    }
  }

  /** Every link of the practice page draws a new view. */
  async follow(selector) {
    const before = await this.page.evaluate(() => location.hash);
    await this.page.click(selector);
    await this.page.waitForFunction((hash) => location.hash !== hash && document.activeElement.matches('h1'), { polling: 50 }, before);
  }

  async audit(name, locale = this.locale) {
    if (!(await this.page.evaluate('Boolean(window.axe)'))) await this.page.evaluate(`${tool('axe-core').source};0`);
    const seen = await this.page.evaluate(async () => {
      document.getAnimations().forEach((animation) => animation.finish());
      const root = document.documentElement;
      const { violations } = await window.axe.run({ resultTypes: ['violations'] });
      return {
        locale: root.lang,
        scheme: getComputedStyle(document.body).backgroundColor.match(/\d+/)[0] < 128 ? 'dark' : 'light',
        faults: [
          ...violations.map(({ id, nodes }) => `${id} at ${nodes[0].target}: ${nodes[0].failureSummary}`),
          ...(root.scrollWidth > root.clientWidth ? ['it is too wide'] : []),
        ],
      };
    });
    assert.deepEqual([seen.locale, seen.scheme], [locale, this.scheme]);
    for (const each of seen.faults) fault(`${name}, ${this.scheme}, ${this.locale}: ${each}`);
  }
}

async function makeAMistake(visitor) {
  await visitor.open('practice/index.html');
  await visitor.follow('#home .suggested');
  await visitor.tap('alpha', 'charlie', 'bravo', 'delta');
  await visitor.page.click('.check');
  await visitor.has('.verdict.partial');
  await visitor.sees('[aria-invalid]', 'charlie');
  await visitor.has('.stepper', 0);
  await visitor.page.click('.teach');
  await visitor.sees('.output li', 'alpha', 'bravo');
  await visitor.sees('.now .departure code', 'charlie', 'bravo');
  await visitor.page.keyboard.press('ArrowRight');
  await visitor.sees('.output .fresh', 'charlie');
  await visitor.audit('a mistake');

  await visitor.page.reload();
  await visitor.sees('.draft input', 'alpha', 'charlie', 'bravo', 'delta', '');
  await visitor.page.click('.draft li:nth-child(3) .raise');
  await visitor.page.click('.check');
  await visitor.has('.verdict.correct');
  await visitor.audit('a right answer');
}

async function overcomeTheBeliefByKeyboard(visitor) {
  await visitor.follow('.to-home');
  await visitor.has('[data-state="solved"]');
  await visitor.has('[data-belief]');
  await visitor.audit('the course');
  await visitor.follow('#home .suggested');
  await visitor.sees('.lines .tile', 'job', 'tick', 'cleared', 'sum …');
  await visitor.tabTo('.draft input');
  await visitor.type('su', '3', 'JOB', 'ti');
  await visitor.page.keyboard.press('ArrowUp');
  await visitor.page.keyboard.down('Alt');
  await visitor.page.keyboard.press('ArrowUp');
  await visitor.page.keyboard.up('Alt');
  await visitor.sees('.draft input', 'sum 3', 'tick', 'JOB', '');
  await visitor.tabTo('.check');
  await visitor.page.keyboard.press('Enter');
  await visitor.has('.verdict.correct:focus');
  await visitor.follow('.to-home');
  await visitor.has('[data-belief]', 0);
}

async function race(visitor) {
  await visitor.follow('.exercises [href="#race"]');
  await visitor.tap('echo', 'foxtrot');
  await visitor.page.click('.check');
  await visitor.has('.verdict.partial');
  await visitor.page.click('.teach');
  await visitor.sees('.output .departs', 'foxtrot');
  await visitor.page.click('.draft li:last-child input');
  await visitor.type('hoặc', 'foxtrot', 'what', '');
  await visitor.has('.verdict.unreadable');
  await visitor.sees('[aria-invalid]', 'what');
  await visitor.page.click('[data-mark="wrong"] .remove');
  await visitor.tap('echo');
  await visitor.page.click('.check');
  await visitor.has('.verdict.correct');

  await visitor.page.click('[data-mode="play"]');
  await visitor.page.click('.ends');
  await visitor.has('.verdict.wrong');
  await visitor.tap('echo');
  assert.match((await visitor.texts('.rival'))[0], /foxtrot/);
  await visitor.has('.board [aria-current][data-phase="timers"]');
  await visitor.has('.queues li');
  await visitor.has('.queues code', 0);
  await visitor.audit('line by line');
  await visitor.tap('foxtrot');
  await visitor.has('.queues li', 0);
  await visitor.page.click('.ends');
  await visitor.has('.again');
  await visitor.page.click('[data-mode="predict"]');
  await visitor.follow('.to-home');
}

async function tryAnother(visitor) {
  // An instructor's link names the exercise alone.
  await visitor.page.$eval('.exercises [href^="#twins"]', (link) => link.setAttribute('href', '#twins'));
  await visitor.follow('.exercises [href="#twins"]');
  await visitor.tap('<img src=x>');
  await visitor.page.click('.check');
  await visitor.has('img', 0);
  await visitor.follow('.verdict .another');
  await visitor.sees('.lines .tile', 'bison');
  await visitor.follow('.to-home');
}

async function tickOrders(visitor) {
  await visitor.follow('.exercises [href="#which"]');
  const orders = await visitor.texts('.choice .order');
  const boxes = await visitor.page.$$('.choice input');
  for (const [order, verdict] of [['script timer immediate ', 'wrong'], ['script immediate timer ', 'correct']]) {
    await boxes[orders.indexOf(order)].click();
    await visitor.page.click('.check');
    await visitor.has(`.verdict.${verdict}`);
  }
  await visitor.audit('ticking');
  await visitor.follow('.to-home');
}

async function startOver(visitor) {
  await visitor.page.click('#reset summary');
  await visitor.page.click('#forget');
  await visitor.has('[data-state="solved"]', 0);
}

/** As in an LMS: no address of its own, and no storage. */
async function practiseInAFrame(visitor) {
  const text = fs.readFileSync(`${visitor.locale}/practice/index.html`, 'utf8');
  const driver = `<script type="module">
    const click = (selector) => document.querySelector(selector).click();
    const isKept = document.getElementById('not-kept').hidden;
    addEventListener('hashchange', () => {
      click('.tile');
      click('.check');
      parent.postMessage([isKept, document.querySelector('.verdict').className], '*');
    });
    click('#home .suggested');
  </script>`;
  const page = text.replace(/<meta http-equiv.*/, '').replace('</body>', driver); // its policy would stop the driver
  await visitor.page.goto('about:blank');
  const seen = await visitor.page.evaluate((srcdoc) => new Promise((resolve) => {
    addEventListener('message', (event) => resolve(event.data));
    document.body.append(Object.assign(document.createElement('iframe'), { sandbox: 'allow-scripts', srcdoc }));
  }), page);
  assert.deepEqual(seen, [false, 'verdict wrong']);
}

async function fillInTheSheet(visitor) {
  await visitor.open('handout/sheet.html');
  await visitor.tabTo('#answer-1');
  await visitor.type('alpha');
  await visitor.page.reload();
  await visitor.sees('#answer-1', 'alpha\n');
  await visitor.sees('#answered', '1');
  await visitor.audit('the answer sheet');
  await visitor.page.evaluate(() => localStorage.clear());
}

async function readTheReports(visitor) {
  await visitor.open('reports/students/sample-b.html');
  await visitor.page.click('#exercise-2 .to-focus');
  await visitor.sees('#exercise-2 .output .departs', 'foxtrot');
  await visitor.audit("a student's page");
  await visitor.open('reports/index.html');
  await visitor.audit('the class page', await visitor.page.evaluate(() => document.documentElement.lang));
}

const PARTS = [
  makeAMistake, overcomeTheBeliefByKeyboard, race, tryAnother, tickOrders, startOver,
  fillInTheSheet, readTheReports, practiseInAFrame,
];

for (const [scheme, settings] of Object.entries(SETTINGS)) {
  const browser = await launch(process.argv[2], scheme);
  try {
    for (const [locale, size] of settings) {
      const page = await browser.newPage();
      await page.setViewport(size);
      const visitor = new Visitor(page, scheme, locale);
      for (const part of PARTS) {
        console.log(`${scheme}, ${locale}: ${part.name}`);
        await part(visitor);
      }
      await page.close();
    }
  } finally {
    await browser.close();
  }
}
