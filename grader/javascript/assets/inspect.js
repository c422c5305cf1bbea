// util.inspect, for the values that exercises print. Any other is refused.
const host = require('../host');
const { knownOptions } = require('./checks');
const { quote, quoteLines, inColumns, enclose } = require('./layout');

const CUSTOM = Symbol.for('nodejs.util.inspect.custom');
const MOST_ITEMS = 100;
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
  if (!/^(Async)?(Generator)?Function$/.test(`${kind}`)) host.unsupported('printing this function');
  return `[${kind}${callable.name ? `: ${callable.name}` : ' (anonymous)'}]`;
}

/** Reading the stack refuses the exercise, unless the program has asked for no frames.
 * @param {Error} error @param {string | null} name */
function errorLabel(error, name) {
  const text = `${error.stack}`;
  const hides = ['cause', 'errors', 'name', 'message'].some(
    key => Object.hasOwn(error, key) && (key !== 'message' || Object.keys(error).includes(key)),
  );
  if (hides || name !== error.name || text !== `${error}` || text.includes('\n')) {
    host.unsupported('printing this error as a whole');
  }
  return `[${text}]`;
}

class Printer {
  indent = 0;
  /** How deep the container lies that was begun last. */
  latestLevel = 0;
  /** @type {object[]} */
  ancestors = [];
  /** @type {object[]} Those that contain themselves. */
  cycles = [];

  /** @param {number} depth */
  constructor(depth) {
    this.depth = depth;
  }

  /** @param {any} value @returns {string} */
  show(value) {
    if (typeof value === 'string') return quoteLines(value, this.indent);
    if (typeof value === 'bigint') return `${value}n`;
    if (Object(value) !== value) return Object.is(value, -0) ? '-0' : String(value);
    if (host.isProxy(value) || UNPRINTABLE.includes(value))
      host.unsupported('printing this object');
    if (typeof value[CUSTOM] === 'function' && value.constructor?.prototype !== value) {
      const options = host.guard({}, 'the options of a custom inspection');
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
    else if (!/^[a-z_]\w*$/i.test(key)) name = quote(key);
    return `${name}: ${this.valueAt(object, key)}`;
  }

  /** @param {ArrayLike<unknown>} list */
  listItems(list) {
    const items = [];
    let index = 0;
    while (index < list.length && items.length < MOST_ITEMS) {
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
    if (object instanceof Error) return { label: errorLabel(object, name) };
    if (tag === 'Object') {
      return { prefix: name === 'Object' ? '' : `${name ?? '[Object: null prototype]'} ` };
    }
    if (name && (Array.isArray(object) || (ArrayBuffer.isView(object) && 'at' in object))) {
      const list = /** @type {unknown[]} */ (object);
      const prefix = name === 'Array' ? '' : `${name}(${list.length}) `;
      if (tag === 'Array' || tag === name)
        return { prefix, isList: true, items: () => this.listItems(list) };
    }
    if (tag === 'Arguments') return { prefix: '[Arguments] ' };
    if (tag === 'Generator' || tag === 'AsyncGenerator') return { prefix: `Object [${tag}] ` };
    if (tag !== name) host.unsupported(`printing this ${name ?? tag}`);
    if (state !== undefined) {
      const result = () =>
        (state === 2 ? '<rejected> ' : '') + this.showInside(host.promiseResult(object));
      return { prefix: 'Promise ', items: () => [state === 0 ? '<pending>' : result()] };
    }
    if ((name === 'Map' || name === 'Set') && object.size <= MOST_ITEMS) {
      /** @param {any} entry */
      const item = entry =>
        (name === 'Set' ? [entry] : entry).map(this.showInside, this).join(' => ');
      const items = object.size > 0 ? () => [...object].map(item) : undefined;
      return { prefix: `${name}(${object.size}) `, items };
    }
    if (name === 'RegExp') return { label: `${object}` };
    if (name === 'Date') return { label: isNaN(object) ? 'Invalid Date' : object.toISOString() };
    return host.unsupported(`printing this ${name}`);
  }

  /** @param {any} object */
  showObject(object) {
    const name = className(object);
    const { label, prefix = '', items, isList } = this.shapeOf(object, name);
    const keys = Reflect.ownKeys(object).filter(
      key =>
        Object.prototype.propertyIsEnumerable.call(object, key) &&
        !(isList && /^(0|[1-9]\d*)$/.test(String(key))),
    );
    const [open, close] = isList ? '[]' : '{}';
    if (keys.length === 0 && (isList ? object.length === 0 : !items)) {
      return label ?? prefix + open + close;
    }
    const level = this.ancestors.length;
    if (level > this.depth) return name === null ? '[Object: null prototype]' : `[${name}]`;

    this.latestLevel = level;
    this.ancestors.push(object);
    const entries = [...(items?.() ?? []), ...keys.map(key => this.property(object, key))];
    this.ancestors.pop();

    const cycle = this.cycles.indexOf(object) + 1;
    const lead = [cycle && `<ref *${cycle}>`, label].filter(Boolean).join(' ');
    const rows =
      isList && entries.length > 6 ? this.rowsOf(object, entries, keys.length) : undefined;
    const mayShareLine = !rows && this.latestLevel - level < 3;
    const opening = `${lead}${lead && ' '}${prefix}${open}`;
    return enclose(opening, rows ?? entries, close, this.indent, mayShareLine, lead ? 1 : 0);
  }

  /** @param {unknown[]} list @param {string[]} entries @param {number} keyCount */
  rowsOf(list, entries, keyCount) {
    if (keyCount > 0) host.unsupported('printing a long array that has named properties');
    const areNumbers = entries.every((_, index) =>
      ['number', 'bigint'].includes(typeof list[index]),
    );
    const rows = inColumns(entries.slice(0, MOST_ITEMS), this.indent, areNumbers, entries.length);
    return rows && [...rows, ...entries.slice(MOST_ITEMS)];
  }
}

/** @param {unknown} value @param {unknown} [options] */
function inspect(value, options) {
  const { depth = 2 } = knownOptions(options, 'inspect', 'depth');
  return new Printer(depth ?? Infinity).show(value);
}
inspect.custom = CUSTOM;

module.exports = { inspect: host.guard(inspect, 'util.inspect') };
