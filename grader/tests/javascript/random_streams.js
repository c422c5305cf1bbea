// Builds random streams, uses them at random, and prints all that they do, with the tick or job in
// which they do it. It has one order, so loopgrade and Node must print the same.
const {
  Readable,
  Writable,
  Duplex,
  Transform,
  PassThrough,
  pipeline,
  finished,
} = require('stream');
const promises = require('stream/promises');
const readline = require('readline');

let seed, trace;
const below = limit => (seed = (seed * 48271) % 2147483647) % limit;
const pick = (...values) => values[below(values.length)];
const oneIn = odds => below(odds) === 0;

const shown = value => (value instanceof Error ? (value.code ?? value.message) : `${value}`);
const note = (...values) => void trace.push(values.map(shown).join(':'));
const noting =
  label =>
  (...values) =>
    note(label, ...values);

const WAYS = [
  action => action(),
  action => action(),
  action => process.nextTick(action),
  action => queueMicrotask(action),
  action => setImmediate(action),
];
const sometime = action => pick(...WAYS)(action);
const answer = (done, ...results) =>
  sometime(() => (oneIn(25) ? done(new Error('bad')) : done(null, ...results)));

function hook(label) {
  return function (...values) {
    const done = values.pop();
    note(label, ...values.map(value => (Array.isArray(value) ? value.length : value)));
    answer(done, ...(/transform|flush/.test(label) && !oneIn(4) ? ['t\n'] : []));
  };
}

function settings(name, objectMode, ...optionalHooks) {
  const options = {
    objectMode,
    highWaterMark: pick(undefined, 0, 1, 2, 5),
    autoDestroy: !oneIn(10),
  };
  for (const each of ['construct', ...optionalHooks])
    if (oneIn(4)) options[each] = hook(name + each);
  if (oneIn(5)) {
    options.destroy = (error, done) => {
      note(`${name}destroy`, error);
      sometime(() => done(error));
    };
  }
  return options;
}

const EVENTS = 'end finish prefinish close error drain pause resume'.split(' ');

function watched(name, stream) {
  for (const event of EVENTS) stream.on(event, noting(name + event));
  for (const event of ['pipe', 'unpipe']) stream.on(event, () => note(name + event));
  if (oneIn(4))
    finished(stream, pick({}, { readable: false }, { writable: false }), noting(`${name}finished`));
  return stream;
}

function reads(name) {
  let left = below(5);
  return function (size) {
    note(`${name}read`, size);
    sometime(() => note(this.push(left-- > 0 ? pick('a', 'b\n', 'cde') : null)));
  };
}

function* letters() {
  try {
    for (let left = below(4); left > 0; left--) yield oneIn(4) ? Promise.resolve('p') : 'g\n';
  } finally {
    note('cleanup');
  }
}

async function* slowLetters() {
  for (const letter of letters()) yield letter;
}

function source(objectMode) {
  const own = () =>
    new Readable({
      ...settings('R', objectMode),
      read: reads('R'),
      encoding: objectMode ? null : pick(null, 'utf8'),
    });
  const made = () =>
    Readable.from(
      pick(
        letters,
        slowLetters,
        () => ['x', 'y'],
        () => 'whole',
      )(),
      { objectMode },
    );
  return watched('R', pick(own, own, made)());
}

function sink(name, objectMode) {
  const options = { ...settings(name, objectMode, 'final', 'writev'), write: hook(`${name}write`) };
  const both = () => new Duplex({ ...options, read: reads(name), allowHalfOpen: oneIn(2) });
  return watched(name, oneIn(5) ? both() : new Writable(options));
}

function middle(objectMode) {
  const options = settings('T', objectMode, 'flush', 'final');
  return watched(
    'T',
    oneIn(3)
      ? new PassThrough(options)
      : new Transform({ ...options, transform: hook('transform') }),
  );
}

async function loopOver(iterable) {
  try {
    for await (const chunk of iterable) {
      note('got', chunk);
      if (oneIn(6)) break;
      if (oneIn(3)) await null;
    }
    note('after');
  } catch (error) {
    note('caught', error);
  }
}

const READS = [
  stream => stream.on('data', noting('data')),
  stream => stream.once('data', noting('first')),
  stream =>
    stream.on('readable', () => note('readable', stream.read(pick(undefined, undefined, 2)))),
  stream => stream.once('readable', noting('once')),
  stream => note('took', stream.read(pick(undefined, 0, 1, 3))),
  stream => stream.pause(),
  stream => stream.resume(),
  stream => stream.unshift('u'),
  stream => stream.unpipe(),
  stream => note(stream.readable, stream.readableFlowing, stream.isPaused(), stream.readableLength),
  stream => readline.createInterface(stream).on('line', noting('line')).on('error', noting('lost')),
  stream => loopOver(readline.createInterface(stream).on('error', noting('lost'))),
  loopOver,
];

const shared = noting('shared');
const write = stream =>
  note('room', stream.write(pick('w', 'www'), pick(undefined, shared, noting('wrote'))));
const WRITES = [
  write,
  write,
  write,
  write,
  stream => stream.end(pick(undefined, 'e'), pick(undefined, noting('ended'))),
  stream => stream.cork(),
  stream => stream.uncork(),
  stream =>
    note(stream.writable, stream.writableLength, stream.writableNeedDrain, stream.writableFinished),
];

const ANY = [
  stream => stream.destroy(pick(undefined, new Error('stop'))),
  stream => promises.finished(stream).then(noting('fulfilled'), noting('rejected')),
];

function meddle(stream, actions, most) {
  for (let left = below(most + 1); left > 0; left--) {
    const action = pick(...(oneIn(8) ? ANY : actions));
    sometime(() => sometime(() => action(stream)));
  }
}

async function* shouting(input) {
  for await (const chunk of input) yield `${chunk}!`;
}

async function counting(input) {
  let count = 0;
  for await (const chunk of input) count += chunk.length;
  return count;
}

const SCENES = [
  objects => meddle(source(objects), READS, 5),
  objects => meddle(sink('W', objects), WRITES, 9),
  objects => meddle(middle(objects), [...READS, ...WRITES, ...WRITES], 10),
  objects => {
    const from = source(objects);
    const last = oneIn(2) ? from : from.pipe(middle(objects));
    meddle(last.pipe(sink('W', objects), { end: !oneIn(8) }), ANY, oneIn(4) ? 1 : 0);
    if (oneIn(3)) last.pipe(sink('V', objects));
    meddle(last, READS, oneIn(3) ? 2 : 0);
  },
  objects => {
    const stages = [pick(source, source, source, letters, () => slowLetters)(objects)];
    while (oneIn(2)) stages.push(pick(middle, middle, () => shouting)(objects));
    stages.push(oneIn(5) ? counting : sink('W', objects));
    if (oneIn(2)) pipeline(stages, noting('done'));
    else promises.pipeline(stages).then(noting('fulfilled'), noting('rejected'));
    const victim = pick(...stages);
    if (victim.destroy && oneIn(4)) meddle(victim, ANY, 1);
  },
];

function countGenerations(label, queue, left) {
  note(label);
  if (left > 0) queue(() => countGenerations(label, queue, left - 1));
}

const nextTurn = () => new Promise(setImmediate);

async function play(firstSeed, count) {
  process.on('uncaughtException', noting('uncaught'));
  for (let scene = firstSeed; scene < firstSeed + count; scene++) {
    seed = 1 + ((scene * 2654435761) % 2147483646);
    trace = [];
    setImmediate(() => {
      countGenerations('t', process.nextTick, 8);
      countGenerations('j', queueMicrotask, 16);
      pick(...SCENES)(oneIn(2));
    });
    for (let quiet = 0; quiet < 4; quiet++) {
      const before = trace.length;
      await nextTurn();
      if (trace.length > before) quiet = 0;
    }
    console.log(scene, JSON.stringify(trace.join(' ')));
  }
}

module.exports = play; // streams_test.c adds the call
