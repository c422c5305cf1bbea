// How console.log shows an emitter. Node keeps the listeners in properties, which we do not have.
const host = require('../host');

const CUSTOM = Symbol.for('nodejs.util.inspect.custom');
const FLAGS = { shapeMode: Symbol('shapeMode'), capture: Symbol('kCapture') };

/** One for each emitter, so that a cycle is seen to be one.
 * @type {WeakMap<object, any>} */
const views = new WeakMap();

/** Whether any class between it and EventEmitter is one of Node's, with fields of its own.
 * @param {object} emitter @param {object} base */
function hasClassOfNode(emitter, base) {
  for (let link = emitter; link !== base; link = Object.getPrototypeOf(link)) {
    const maker = Object.getOwnPropertyDescriptor(link, 'constructor')?.value;
    if (host.guardedAs(link)) return true;
    if (maker && host.functionText.call(maker).includes('[native code]')) return true;
  }
  return false;
}

/**
 * @param {object} emitter
 * @param {object} base EventEmitter.prototype
 * @param {{listeners: [PropertyKey, Function[]][], limit?: number, captures?: boolean}} state
 *   `captures` is unset unless the constructor ran first, which decides the order of the keys
 */
module.exports = function viewOf(emitter, base, { listeners, limit, captures }) {
  // Releases of Node differ on how they hold several listeners of one event.
  const hasSeveral = listeners.some(([, all]) => all.length > 1);
  const hasSymbols = Object.getOwnPropertySymbols(emitter).length > 0;
  if (captures === undefined || hasSeveral || hasSymbols || hasClassOfNode(emitter, base)) {
    host.unsupported('printing this EventEmitter');
  }
  const view = views.get(emitter) ?? Object.create(Object.getPrototypeOf(emitter));
  views.set(emitter, view);
  for (const key of Reflect.ownKeys(view)) delete view[key];
  const events = Object.fromEntries(listeners.map(([name, [only]]) => [name, only]));
  const fields = {
    _events: Object.setPrototypeOf(events, null),
    _eventsCount: listeners.length,
    _maxListeners: limit,
    [FLAGS.shapeMode]: false,
    [FLAGS.capture]: captures,
  };
  Object.defineProperties(view, Object.getOwnPropertyDescriptors(fields));
  Object.defineProperty(view, CUSTOM, { value: undefined, configurable: true });
  for (const [key, own] of Object.entries(Object.getOwnPropertyDescriptors(emitter))) {
    Object.defineProperty(view, key, { ...own, configurable: true });
  }
  return view;
};
