// Has the practice page's scripts and `grade` mark the same made-up answers, and fails on any
// difference. It writes into the working folder.
//
//   node agreement.mjs LOOPGRADE COURSE STUDENTS [OPTION...]
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { Judge } from '../../practice/assets/judge.mjs';
import { BLANK, ENDINGS, NOTHING, shown } from '../../practice/assets/lines.mjs';
import { Reader } from '../../practice/assets/reader.mjs';

const [loopgrade, course, students, ...options] = process.argv.slice(2);

let seed = Number(process.env.LOOPGRADE_SEED ?? 1);
const below = (count) => Math.floor(((seed = (seed * 48271) % 2147483647) / 2147483647) * count);
const pick = (items) => items[below(items.length)];

function readSite() {
  execFileSync(loopgrade, ['practice', course, '--out', 'site', ...options]);
  const page = fs.readFileSync('site/index.html', 'utf8');
  const words = JSON.parse(page.match(/id="words">(.*?)<\/script>/)[1]);
  const programs = [...page.matchAll(/<template data-label="(.*?)".*?class="forecast">(.*?)<\/script>/gs)];
  // Which variant a student has is a matter for a deal.
  return programs.filter(([, name]) => !name.includes('/')).map(([, name, json]) => {
    const forecast = JSON.parse(json);
    return { name, words, forecast, judge: new Judge(forecast, words), reader: new Reader(forecast, words) };
  });
}

function slip(lines, { forecast }) {
  const at = below(lines.length + 1);
  const printed = forecast.orders.flatMap((order) => order.lines);
  const offered = forecast.offer.lines.map((line) => line.replaceAll(BLANK, () => below(5)));
  pick([
    () => lines.splice(at, 0, ...lines.splice(below(lines.length), 1)),
    () => lines.splice(at, 2, ...lines.slice(at, at + 2).reverse()),
    () => lines.forEach((_, index) => lines.splice(below(index + 1), 0, ...lines.splice(index, 1))),
    () => lines.splice(at, 1),
    () => lines.splice(at),
    () => lines.splice(at, below(2), pick([...printed, ...offered, 'undefined'])),
    () => lines.splice(at, below(2), pick([...forecast.lines, ...ENDINGS])),
    () => lines.push(pick(ENDINGS)),
  ])();
}

function makeRows(exercise) {
  const { orders, beliefs, circumstances } = exercise.forecast;
  const supposed = [...beliefs.flatMap((belief) => belief.orders), ...circumstances.map((each) => each.lines)];
  const lines = [...(supposed.length > 0 && below(3) === 0 ? pick(supposed) : pick(orders).lines)];
  for (let slips = pick([0, 0, 1, 1, 2, 3]); slips > 0; slips--) slip(lines, exercise);
  const rows = (lines.length > 0 ? lines : [NOTHING]).map((line) => shown(exercise.words, line));
  return below(10) === 0 ? rows.map((row) => row.toUpperCase()) : rows;
}

/** The text to hand in, and the page's grade for it. */
function makeAnswer(exercise) {
  const { forecast, judge, reader } = exercise;
  if (forecast.choices) {
    const sure = below(forecast.choices.length);
    const ticked = forecast.choices.map((_, index) => index === sure || below(3) === 0);
    const labels = forecast.choices.filter((_, index) => ticked[index]).map((choice) => choice.label);
    return { text: labels.join(', '), grade: judge.gradeTicks(ticked) };
  }
  const orders = Array.from({ length: 1 + below(below(2) ? 1 : forecast.required.length + 3) }, () => makeRows(exercise));
  const readings = reader.answer(orders);
  const isRead = readings.every((reading) => !reading.reason);
  return {
    text: orders.map((rows) => rows.join('\n')).join('\nor\n'),
    grade: isRead ? judge.grade(readings.map((reading) => reading.lines)) : { verdict: 'unreadable' },
  };
}

const exercises = readSite();
const answers = new Map();
for (let student = 0; student < Number(students); student++) {
  fs.mkdirSync(`class/s${student}`, { recursive: true });
  for (const exercise of exercises) {
    const answer = makeAnswer(exercise);
    answers.set(`s${student} ${exercise.name}`, answer);
    fs.writeFileSync(`class/s${student}/${exercise.name}.txt`, `${answer.text}\n`);
  }
}
const only = exercises.map((exercise) => exercise.name).join(',');
execFileSync(loopgrade, ['grade', course, '--solutions', 'class', '--out', 'marks', '--feedback', 'hint', ...options, '--only', only]);

const counts = { correct: 0, partial: 0, wrong: 0, unreadable: 0, different: 0 };
for (const student of JSON.parse(fs.readFileSync('marks/report.json', 'utf8')).students) {
  for (const marked of student.answers) {
    const { text, grade } = answers.get(`${student.id} ${marked.exercise}`);
    try {
      assert.equal(grade.verdict, marked.verdict);
      counts[grade.verdict]++;
      if (grade.verdict === 'unreadable') continue;
      assert.equal(grade.feedback, marked.feedback);
      assert.deepEqual(grade.beliefs, marked.misconceptions);
      assert.ok(Math.abs(grade.share * marked.max_score - marked.score) < 0.00501, `a share of ${grade.share}`);
    } catch (error) {
      if (counts.different++ < 10) console.error(marked.exercise, JSON.stringify(text), `\n${marked.feedback}\n${error.message}\n`);
    }
  }
}
console.log(`${answers.size} answers:`, JSON.stringify(counts));
assert.equal(counts.different, 0);
assert.equal(counts.correct + counts.partial + counts.wrong + counts.unreadable, answers.size);
assert.ok(Math.min(counts.correct, counts.partial, counts.wrong) > answers.size / 20, 'the answers vary');
