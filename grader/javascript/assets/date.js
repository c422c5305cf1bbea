// Date, on the run's clock. What a program reads from the calendar about its own run is as good as
// random, and what it reads about another date may depend on the time zone.
const host = require('../host');

const Native = host.Date;
const YEAR = 366 * 24 * 3600 * 1000;
let latest = NaN;
let hasReadCalendar = false;

const now = () => (latest = host.now() + host.calendarShift());

/** @param {unknown} text */
function parse(text) {
  const isStandard = /^\d{4}(-\d\d){0,2}([T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[-+]\d\d:\d\d)?)?$/.test(
    `${text}`,
  );
  const isWorded =
    /^(\w{3},? )?([a-z]{3,9} \d\d?,?|\d\d? [a-z]{3,9}) \d{4}( [\d:]+( GMT| UTC)?)?$/i.test(
      `${text}`,
    );
  if (!isStandard && !isWorded && /\d/.test(`${text}`)) host.unsupported('a date in this format');
  host.useLocalZone();
  return Native.parse(`${text}`);
}

/** @param {unknown[]} values */
function Date(...values) {
  if (!new.target) return Reflect.construct(Native, [now()]).toString();
  if (values.length > 1) host.useLocalZone();
  else if (typeof values[0] === 'string') values = [parse(values[0])];
  return Reflect.construct(Native, values.length > 0 ? values : [now()], new.target);
}
Date.prototype = Native.prototype;

const prototype = /** @type {Record<string, any>} */ (Native.prototype);
const { getTime } = prototype;

/** @param {string} name @param {Function} method */
const calendarMethod = (name, method) =>
  /** @this {unknown} @param {unknown[]} values */
  function (...values) {
    if (!hasReadCalendar && Math.abs(getTime.call(this) - latest) < YEAR) {
      hasReadCalendar = true;
      host.random();
    }
    if (!/UTC|ISO|GMT|JSON/.test(name)) host.useLocalZone();
    if (name === 'toISOString' && isNaN(getTime.call(this)))
      throw new RangeError('Invalid time value');
    const result = method.apply(this, values);
    const isWorded = /^to(Locale.*|Time)?String$/.test(name) && !isNaN(getTime.call(this));
    const isOfRun = Math.abs(getTime.call(this) - latest) < YEAR;
    const isBlank = isWorded || (isOfRun && /^to(Date|UTC|GMT)String$/.test(name));
    return isBlank && !host.quirk() ? '…' : result;
  };

for (const name of Object.getOwnPropertyNames(prototype)) {
  if (/^(get|set|to)(?!Time$)/.test(name)) {
    prototype[name] = Object.defineProperties(calendarMethod(name, prototype[name]), {
      name: { value: name },
      length: { value: prototype[name].length },
    });
  }
}
prototype.constructor = Date;

module.exports = Object.defineProperties(Date, {
  length: { value: Native.length },
  now: { value: now, writable: true },
  parse: { value: parse, writable: true },
  UTC: { value: Native.UTC, writable: true },
});
