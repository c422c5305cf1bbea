// node:url and the global URL, as far as an ES module needs them to find its own files.
const host = require('../host');

const SCHEME = 'file://';

class URL {
  /** @param {unknown} reference @param {unknown} [base] */
  constructor(reference, base) {
    const text = `${reference}`;
    const isRelative = `${base}`.startsWith(`${SCHEME}/`) && /^[\w.-][\w./-]*$/.test(text);
    if (!isRelative && !text.startsWith(`${SCHEME}/`))
      host.unsupported('a URL that is not of a file');
    const whole = isRelative ? `${base}`.replace(/[^/]*$/, text) : text;
    this.pathname = require('./path').normalize(
      whole.slice(SCHEME.length).replace(/\/\.\.?$/, '$&/'),
    );
    this.href = SCHEME + this.pathname;
  }

  toString() {
    return this.href;
  }
}
host.guard(URL.prototype, 'URL');

/** @param {unknown} url */
const fileURLToPath = url => decodeURIComponent(new URL(url).pathname);

module.exports = host.guard({ URL, fileURLToPath }, 'url');
