// How many of the course's wrong solutions an ordinary autograder would let through: one that runs
// each scenario on Node, here 20 times, and compares what is printed with the key.
//
//   loopgrade export --only '9*' --out keys.json && node grader/bench/plain_runs.js keys.json
const { spawnSync } = require('node:child_process');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');

const RUNS = 20;
const TIMEOUT_MS = 5000;
const TOP = path.join(__dirname, '../..');
const SOLUTIONS = path.join(TOP, 'grader/tests/fixtures/code');

/** @typedef {{path: string, orders: {lines: string[]}[]}} Scenario */

/** @param {Scenario} scenario @param {string} cwd */
function passesOnce(scenario, cwd) {
  const run = spawnSync(process.execPath, [scenario.path], { cwd, env: {}, timeout: TIMEOUT_MS });
  const printed = `${run.stdout}`;
  return run.status === 0 && scenario.orders.some(({ lines }) => `${lines.join('\n')}\n` === printed);
}

/** @param {string} exercise @param {Scenario[]} scenarios @param {string} solution */
function runsPassed(exercise, scenarios, solution) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'loopgrade-'));
  fs.cpSync(path.join(TOP, 'exercises', exercise), folder, { recursive: true });
  fs.copyFileSync(solution, path.join(folder, 'exercise.js'));
  let runs = 0;
  while (runs < RUNS && scenarios.every(scenario => passesOnce(scenario, folder))) runs++;
  fs.rmSync(folder, { recursive: true });
  return runs;
}

const counts = [];
for (const { exercise, code } of JSON.parse(fs.readFileSync(process.argv[2], 'utf8')).exercises) {
  for (const author of fs.readdirSync(SOLUTIONS).filter(name => name.startsWith('wrong'))) {
    const solution = path.join(SOLUTIONS, author, `${exercise}.js`);
    if (!fs.existsSync(solution)) continue;
    counts.push(runsPassed(exercise, code.scenarios, solution));
    console.log(`${exercise} ${author}: ${counts.at(-1)} runs passed`);
  }
}
const [first, all] = [1, RUNS].map(least => counts.filter(count => count >= least).length);
console.log(`Of ${counts.length} wrong solutions, ${first} pass one run and ${all} pass ${RUNS}.`);
