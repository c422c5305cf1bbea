// grader/dev runs ESLint from the top of the checkout, with the tools installed in .deps/npm.
const tool = require('node:module').createRequire(`${__dirname}/../../.deps/npm/`);
const globals = tool('globals');

const PAGE_SCRIPTS = 'grader/{cli,report,practice}/**/assets/!(new_*).{js,mjs}';

module.exports = [
  { ignores: ['build*/', '.deps/', 'reports/', 'handout/', 'practice/'] },
  { ignores: ['grader/tests/fixtures/'] }, // inputs, of which many are wrong on purpose
  { ignores: ['grader/javascript/assets/{assert,events,iteration,layout}.js'] }, // older than the rules
  tool('@eslint/js').configs.recommended,
  { files: ['**/*.js'], languageOptions: { sourceType: 'commonjs' } },
  { ignores: [PAGE_SCRIPTS], languageOptions: { globals: globals.node } },
  { files: [PAGE_SCRIPTS, 'grader/{tests,bench}/**'], languageOptions: { globals: globals.browser } },
  {
    files: ['grader/**'],
    rules: { eqeqeq: ['error', 'smart'], 'no-var': 'error', 'prefer-const': 'error' },
  },
  {
    // A busy loop is empty, and a starter does not use its parameters yet.
    files: ['exercises/**', 'solutions/**'],
    rules: { 'no-empty': 'off', 'no-unused-vars': 'off' },
  },
];
