// node:assert/strict
module.exports = /** @type {any} */ (require('./assert')).strict;
