// The chunks that a readable stream holds, measured in bytes, characters or objects.

/** @param {ArrayBufferView} view @returns {any} a Buffer on the same memory */
function asBuffer(view) {
  const { Buffer } = require('./buffer');
  return view instanceof Buffer ? view : new Buffer(view.buffer, view.byteOffset, view.byteLength);
}

class Chunks {
  /** @type {any[]} */
  items = [];
  size = 0;

  /** @param {boolean} areObjects */
  constructor(areObjects) {
    this.areObjects = areObjects;
  }

  /** @param {any} chunk @param {boolean} [inFront] */
  add(chunk, inFront) {
    this.size += this.areObjects ? 1 : chunk.length;
    if (inFront) this.items.unshift(chunk);
    else this.items.push(chunk);
  }

  /** Removes `amount`, which is above 0 and at most `size`, as one chunk.
   * @param {number} amount */
  take(amount) {
    this.size -= amount;
    if (this.areObjects) return this.items.shift();
    const parts = [];
    for (let missing = amount; missing > 0; missing -= parts[parts.length - 1].length) {
      const first = this.items[0];
      if (first.length > missing) this.items[0] = first.slice(missing);
      parts.push(first.length > missing ? first.slice(0, missing) : this.items.shift());
    }
    if (parts.length === 1) return parts[0];
    return typeof parts[0] === 'string' ? parts.join('') : require('./buffer').Buffer.concat(parts);
  }
}

module.exports = { Chunks, asBuffer };
