// Runs once before the browser tests.
import { writeFileSync } from 'node:fs';
import { buildId } from '../../../scripts/build-id';
import { bundle } from './bundle';
import { findPrograms } from './programs';
import { PROFILE_SCRIPT } from './spoor';

export default async function setUp() {
  findPrograms();
  const define = { 'import.meta.env.BUILD_ID': JSON.stringify(buildId()) };
  writeFileSync(PROFILE_SCRIPT, await bundle('tests/e2e/support/profile.ts', 'profile', { define }));
}
