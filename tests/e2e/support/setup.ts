// Runs once before the browser tests.
import { readFileSync, writeFileSync } from 'node:fs';
import { BUILD } from '../../../sandbox/browser';
import { buildId } from '../../../scripts/build-id';
import { bundle } from './bundle';
import { findPrograms } from './programs';
import { PROFILE_SCRIPT } from './spoor';

export default async function setUp() {
  if (!readFileSync(`${BUILD}/background.js`, 'utf8').includes(buildId()))
    throw new Error('The sources have changed since the last build. Run `npm run zip`.');
  findPrograms();
  const define = { 'import.meta.env.BUILD_ID': JSON.stringify(buildId()) };
  writeFileSync(PROFILE_SCRIPT, await bundle('tests/e2e/support/profile.ts', 'profile', { define }));
}
