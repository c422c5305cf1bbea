// What stat() and readdir() tell of a file. An exercise has only plain files and folders.
const host = require('../host');

class Entry {
  #isFolder;

  /** @param {boolean} isFolder */
  constructor(isFolder) {
    this.#isFolder = isFolder;
  }

  isFile() {
    return !this.#isFolder;
  }

  isDirectory() {
    return this.#isFolder;
  }

  isSymbolicLink() {
    return false;
  }
}

class Stats extends Entry {
  #size;

  /** @param {host.FileReply} reply */
  constructor({ isFolder, size }) {
    super(isFolder);
    this.#size = size;
  }

  get size() {
    return this.isFile() ? this.#size : host.unsupported("a folder's size");
  }
}
host.guard(Stats.prototype, 'Stats');

class Dirent extends Entry {
  /** @param {string} name @param {boolean} isFolder */
  constructor(name, isFolder) {
    super(isFolder);
    this.name = name;
  }
}
host.guard(Dirent.prototype, 'Dirent');

module.exports = { Stats, Dirent };
