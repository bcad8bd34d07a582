import { test } from '@playwright/test';
import { findChromium, findProgram } from '../../../sandbox/programs';

const PROGRAMS = {
  XVFB: [['Xvfb'], 'xvfb'],
  XDOTOOL: [['xdotool'], 'xdotool'],
  FIREFOX: [['firefox-esr', 'firefox'], 'firefox-esr'],
};

/** It is called once before the tests, so that two workers never install at the same time. */
export function findPrograms() {
  process.env.SPOOR_CHROMIUM = findChromium();
  for (const [name, [commands, debianPackage]] of Object.entries(PROGRAMS)) {
    process.env[`SPOOR_${name}`] ||= findProgram(commands, debianPackage) ?? '';
  }
}

/** Skips the test with a notice, except in CI, where it fails. */
export function skipUnless(isMet, what) {
  if (isMet) return;
  if (process.env.CI) throw new Error(`This test needs ${what}.`);
  console.log(`Skipped "${test.info().title}": it needs ${what}.`);
  test.skip();
}

export function need(name) {
  const path = process.env[`SPOOR_${name}`];
  skipUnless(path, `${PROGRAMS[name][1]}, on PATH or in SPOOR_${name}`);
  return path;
}
