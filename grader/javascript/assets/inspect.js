// util.inspect, for the values that exercises print. Any other is refused.
const host = require('../host');
const { knownOptions } = require('./checks');
const { quote, quoteLines, inColumns, enclose, LINE_WIDTH } = require('./layout');

const CUSTOM = Symbol.for('nodejs.util.inspect.custom');
const DEFAULTS = {
  depth: 2,
  compact: 3,
  breakLength: LINE_WIDTH,
  maxArrayLength: 100,
  sorted: false,
};
/** @type {Record<string, any>} */
const BOXES = { Number, String, Boolean, Symbol, BigInt };
/** In Node these have properties that ours lack. */
const UNPRINTABLE = [globalThis, host.setTimeout, host.setImmediate];

/**
 * How one kind of object looks, apart from its ordinary properties.
 * @typedef {object} Shape
 * @property {string} [label] stands alone if there are no properties: "[Function: f]"
 * @property {string} [prefix] stands before the bracket: "Map(1) "
 * @property {() => string[]} [items]
 * @property {boolean} [isList]
 */

/** @param {number} count @param {string} noun */
const counted = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** @param {object} object @returns {string | null} null if it has no prototype */
function className(object) {
  let name = null;
  for (let link = object; link !== null; link = Object.getPrototypeOf(link)) {
    const owner = host.guardedAs(link);
    if (owner) host.unsupported(`printing Node's own ${owner} object`);
    const maker = Object.getOwnPropertyDescriptor(link, 'constructor')?.value;
    if (typeof maker === 'function' && maker.name && maker.prototype && object instanceof maker) {
      name ??= maker.name;
    }
  }
  if (name === null && Object.getPrototypeOf(object) !== null) {
    host.unsupported('printing an object that has no constructor');
  }
  return name;
}

/** @param {Function} callable @param {string | null} kind */
function functionLabel(callable, kind) {
  if (/^class\b[^(]/.test(host.functionText.call(callable))) {
    const parent = Object.getPrototypeOf(callable).name;
    return `[class ${callable.name || '(anonymous)'}${parent ? ` extends ${parent}` : ''}]`;
  }
  if (/^[A-Z]/.test(callable.name) && !Object.hasOwn(callable, 'length')) {
    host.unsupported(`printing Node's own class ${callable.name}`); // see reflection.h
  }
  if (!/^(Async)?(Generator)?Function$/.test(`${kind}`)) host.unsupported('printing this function');
  return `[${kind}${callable.name ? `: ${callable.name}` : ' (anonymous)'}]`;
}

/** The stack, with the class named in its heading.
 * @param {Error} error @param {string} kind the class, and any tag */
function errorLabel(error, kind) {
  const name = `${error.name ?? 'Error'}`;
  let text = `${error.stack || Error.prototype.toString.call(error)}`;
  if (name.endsWith('Error') && text.split(/[:\n]/, 1)[0] === name) {
    text = (kind.includes(name) ? kind : `${kind} [${name}]`) + text.slice(name.length);
  }
  return text.includes('\n    at') ? text : `[${text}]`;
}

const WORDS_OF_FRAMES =
  'Timeout._onTimeout Immediate Object Module Function Promise FSReqCallback EventEmitter ' +
  'Socket Server processTicksAndRejections node:internal';

/** What its stack already tells is left out, and what lies behind it is added.
 * @param {any} error @param {(string | symbol)[]} keys */
function errorKeys(error, keys) {
  const [heading] = `${error.stack}`.split('\n    at node:frames');
  const told = ['name', 'message'].filter(
    key => keys.includes(key) && heading.includes(error[key]),
  );
  if (keys.includes('name') && !told.includes('name') && WORDS_OF_FRAMES.includes(error.name)) {
    host.unsupported("printing an error whose name may be a word of its stack's frames");
  }
  const behind = [];
  if ('cause' in error) behind.push('cause');
  if (Array.isArray(error.errors)) behind.push('errors');
  if (!behind.every(key => Object.hasOwn(error, key))) host.unsupported('printing this error');
  return [...new Set([...keys, ...behind])].filter(
    key => !['stack', ...told].includes(String(key)),
  );
}

class Printer {
  indent = 0;
  /** How deep the container lies that was begun last. */
  latestLevel = 0;
  /** @type {object[]} */
  ancestors = [];
  /** @type {object[]} Those that contain themselves. */
  cycles = [];

  /** @param {typeof DEFAULTS} options */
  constructor(options) {
    this.options = options;
    this.depth = options.depth;
  }

  /** @param {any} value @returns {string} */
  show(value) {
    if (typeof value === 'string') return quoteLines(value, this.indent, this.options.breakLength);
    if (typeof value === 'bigint') return `${value}n`;
    if (Object(value) !== value) return Object.is(value, -0) ? '-0' : String(value);
    if (host.isProxy(value) || UNPRINTABLE.includes(value))
      host.unsupported('printing this object');
    if (typeof value[CUSTOM] === 'function' && value.constructor?.prototype !== value) {
      const stylize = (/** @type {string} */ text) => text;
      const options = { ...this.options, colors: false, stylize };
      host.guard(options, 'the options of a custom inspection');
      const shown = value[CUSTOM](this.depth - this.ancestors.length, options, inspect);
      if (Object(shown) !== shown)
        return `${shown}`.replaceAll('\n', `\n${' '.repeat(this.indent)}`);
      if (shown !== value) return this.show(shown);
    }
    if (!this.ancestors.includes(value)) return this.showObject(value);
    if (!this.cycles.includes(value)) this.cycles.push(value);
    return `[Circular *${this.cycles.indexOf(value) + 1}]`;
  }

  /** @param {unknown} value */
  showInside(value) {
    this.indent += 2;
    const text = this.show(value);
    this.indent -= 2;
    return text;
  }

  /** @param {object} object @param {string | symbol} key */
  valueAt(object, key) {
    const { value, get, set } = Object.getOwnPropertyDescriptor(object, key) ?? {};
    if (!get && !set) return this.showInside(value);
    return `[${[get && 'Getter', set && 'Setter'].filter(Boolean).join('/')}]`;
  }

  /** @param {object} object @param {string | symbol} key */
  property(object, key) {
    let name = String(key);
    if (typeof key === 'symbol') name = host.bracketsSymbolKeys ? `[${name}]` : name;
    else if (key === '__proto__') name = "['__proto__']";
    else if (!Object.prototype.propertyIsEnumerable.call(object, key)) name = `[${name}]`;
    else if (!/^[a-z_]\w*$/i.test(key)) name = quote(key);
    return `${name}: ${this.valueAt(object, key)}`;
  }

  /** @param {ArrayLike<unknown>} list */
  listItems(list) {
    const items = [];
    let index = 0;
    while (index < list.length && items.length < this.options.maxArrayLength) {
      const first = index;
      while (index < list.length && !Object.hasOwn(list, index)) index++;
      const gap = index - first;
      items.push(gap ? `<${counted(gap, 'empty item')}>` : this.valueAt(list, `${index++}`));
    }
    if (index < list.length) items.push(`... ${counted(list.length - index, 'more item')}`);
    return items;
  }

  /** @param {any} object @param {string | null} name @returns {Shape} */
  shapeOf(object, name) {
    const tag = Object.prototype.toString.call(object).slice('[object '.length, -1);
    const state = host.promiseState(object);
    if (typeof object === 'function') return { label: functionLabel(object, name) };
    const given = object[Symbol.toStringTag];
    const suffix = typeof given === 'string' && given && given !== name ? ` [${given}]` : '';
    if (object instanceof Error) return { label: errorLabel(object, name + suffix) };
    if (tag === 'Object' && !suffix) {
      return { prefix: name === 'Object' ? '' : `${name ?? '[Object: null prototype]'} ` };
    }
    if (name && (Array.isArray(object) || (ArrayBuffer.isView(object) && 'at' in object))) {
      const list = /** @type {unknown[]} */ (object);
      const prefix = name === 'Array' ? '' : `${name}(${list.length}) `;
      if (tag === 'Array' || tag === name)
        return { prefix, isList: true, items: () => this.listItems(list) };
    }
    const isShown = this.ancestors.length <= this.depth;
    if (tag === 'Module' && name === null && isShown && Object.keys(object).length > 0) {
      return { prefix: '[Module: null prototype] ' };
    }
    if (tag === 'Arguments') return { prefix: '[Arguments] ' };
    const isOrdinary = /^((Async)?Generator|(Array|String) Iterator|Math|JSON)$/.test(tag);
    if (isOrdinary && name === 'Object') return { prefix: `Object${suffix} ` };
    const isCollection = object instanceof Map || object instanceof Set;
    const mayDiffer = name && (isCollection || state !== undefined) && !name.includes(tag);
    if (tag !== name && !mayDiffer) host.unsupported(`printing this ${name ?? tag}`);
    if (state !== undefined) {
      const result = () =>
        (state === 2 ? '<rejected> ' : '') + this.showInside(host.promiseResult(object));
      return { prefix: `${name}${suffix} `, items: () => [state === 0 ? '<pending>' : result()] };
    }
    if (isCollection && object.size <= this.options.maxArrayLength) {
      /** @param {any} entry */
      const item = entry =>
        (object instanceof Set ? [entry] : entry).map(this.showInside, this).join(' => ');
      const items = object.size > 0 ? () => [...object].map(item) : undefined;
      return { prefix: `${name}(${object.size})${suffix} `, items };
    }
    if (name === 'WeakMap' || name === 'WeakSet') {
      return { prefix: `${name} `, items: () => ['<items unknown>'] };
    }
    if (Object.hasOwn(BOXES, tag)) {
      return { label: `[${tag}: ${this.show(BOXES[tag].prototype.valueOf.call(object))}]` };
    }
    if (name === 'RegExp') return { label: `${object}` };
    if (name === 'Date') return { label: isNaN(object) ? 'Invalid Date' : object.toISOString() };
    return host.unsupported(`printing this ${name}`);
  }

  /** @param {any} object */
  showObject(object) {
    const name = className(object);
    const { label, prefix = '', items, isList } = this.shapeOf(object, name);
    const hasIndexes = isList || object instanceof String;
    let keys = Reflect.ownKeys(object).filter(
      key =>
        Object.prototype.propertyIsEnumerable.call(object, key) &&
        !(hasIndexes && /^(0|[1-9]\d*)$/.test(String(key))),
    );
    if (object instanceof Error) keys = errorKeys(object, keys);
    const base = label?.replaceAll('\n', `\n${' '.repeat(this.indent)}`);
    const [open, close] = isList ? '[]' : '{}';
    if (keys.length === 0 && (isList ? object.length === 0 : !items)) {
      return base ?? prefix + open + close;
    }
    const level = this.ancestors.length;
    if (level > this.depth) return name === null ? '[Object: null prototype]' : `[${name}]`;

    this.latestLevel = level;
    this.ancestors.push(object);
    const entries = [...(items?.() ?? []), ...keys.map(key => this.property(object, key))];
    this.ancestors.pop();
    if (this.options.sorted && !isList) entries.sort();

    const cycle = this.cycles.indexOf(object) + 1;
    const lead = [cycle && `<ref *${cycle}>`, base].filter(Boolean).join(' ');
    const { compact, breakLength } = this.options;
    const isLong = compact > 0 && isList && entries.length > 6;
    const rows = isLong ? this.rowsOf(object, entries, keys.length) : undefined;
    const room = !rows && this.latestLevel - level < compact ? breakLength + (lead ? 1 : 0) : 0;
    const opening = `${lead}${lead && ' '}${prefix}${open}`;
    return enclose(opening, rows ?? entries, close, this.indent, room);
  }

  /** @param {unknown[]} list @param {string[]} entries @param {number} keyCount */
  rowsOf(list, entries, keyCount) {
    if (keyCount > 0) host.unsupported('printing a long array that has named properties');
    const areNumbers = entries.every((_, index) =>
      ['number', 'bigint'].includes(typeof list[index]),
    );
    const most = this.options.maxArrayLength;
    const rows = inColumns(
      entries.slice(0, most),
      this.indent,
      areNumbers,
      entries.length,
      this.options,
    );
    return rows && [...rows, ...entries.slice(most)];
  }
}

/** @param {unknown} value @param {any} [options] or showHidden @param {unknown[]} rest depth, colors */
function inspect(value, options, ...rest) {
  const given =
    Object(options) === options
      ? { ...options }
      : { showHidden: options, depth: rest[0], colors: rest[1] };
  for (const name of ['showHidden', 'colors', 'stylize']) {
    if (!given[name] || name === 'stylize') delete given[name];
  }
  knownOptions(given, 'inspect', ...Object.keys(DEFAULTS));
  if (given.compact === true || typeof given.sorted === 'function') {
    host.unsupported('these options of inspect');
  }
  /** @type {any} */
  const settings = { ...DEFAULTS };
  for (const [name, setting] of Object.entries(given)) {
    if (setting !== undefined) settings[name] = setting ?? Infinity;
  }
  return new Printer(settings).show(value);
}
inspect.custom = CUSTOM;

module.exports = { inspect: host.guard(inspect, 'util.inspect') };
