// Starting the installed browsers, with the tools that grader/dev puts in .deps/npm.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';

export const tool = createRequire(new URL('../../../.deps/npm/', import.meta.url));

const PROGRAMS = { chrome: ['chromium', 'chromium-browser', 'google-chrome'], firefox: ['firefox-esr', 'firefox'] };

export const PHONE = { width: 360, height: 740 };
export const DESKTOP = { width: 1280, height: 800 };

function find(browser) {
  const places = PROGRAMS[browser].flatMap((name) => process.env.PATH.split(':').map((folder) => path.join(folder, name)));
  const found = places.find((place) => fs.existsSync(place));
  if (!found) throw new Error(`${PROGRAMS[browser][0]} is not on the PATH. \`./grader/dev test --complete\` installs it.`);
  return found;
}

/** `browser` is chrome or firefox, and `scheme` is light or dark. */
export function launch(browser, scheme) {
  const isDark = scheme === 'dark';
  const chromeFlags = [
    '--disable-gpu', '--disable-quic', '--disable-component-update',
    `--blink-settings=preferredColorScheme=${isDark ? 0 : 1}`,
    ...(process.getuid() === 0 ? ['--no-sandbox'] : []),
  ];
  return tool('puppeteer-core').launch({
    browser,
    executablePath: find(browser),
    args: browser === 'chrome' ? chromeFlags : [],
    extraPrefsFirefox: { 'layout.css.prefers-color-scheme.content-override': isDark ? 0 : 1 },
    timeout: 120000,
  });
}
