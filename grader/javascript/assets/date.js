// Date, on the run's clock. That clock begins at a fixed time, so a program may measure with it
// but may not read the calendar from it.
const host = require('../host');

const Native = host.Date;
const YEAR = 366 * 24 * 3600 * 1000;
let latest = NaN;

const now = () => (latest = host.now());

/** @param {unknown[]} values */
function Date(...values) {
  if (!new.target) host.unsupported('Date() without new');
  return Reflect.construct(Native, values.length > 0 ? values : [now()], new.target);
}
Date.prototype = Native.prototype;

const prototype = /** @type {Record<string, any>} */ (Native.prototype);
for (const name of Object.getOwnPropertyNames(prototype)) {
  const method = prototype[name];
  if (/^to(Locale.*|Time)?String$/.test(name)) {
    prototype[name] = () => host.unsupported(`Date's ${name}, which depends on the machine,`);
  } else if (/^(get|to)(?!Time$)/.test(name)) {
    prototype[name] = /** @this {globalThis.Date} */ function () {
      if (Math.abs(this.getTime() - latest) < YEAR) {
        host.refuse(
          `Date's ${name} tells the date or time of the run, which nobody can predict. ` +
            'Compare two readings of Date.now() instead',
        );
      }
      return method.call(this);
    };
  }
}
prototype.constructor = Date;

module.exports = Object.assign(Date, { now, parse: Native.parse, UTC: Native.UTC });
