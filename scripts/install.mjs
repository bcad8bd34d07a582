// Installs the packages unless they already match the lock file. Plain JavaScript, since it runs before anything else.
import { execSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';

const STAMP = 'node_modules/.installed-lock.json';
const lock = readFileSync('package-lock.json', 'utf8');

if (!existsSync(STAMP) || readFileSync(STAMP, 'utf8') !== lock) {
  execSync('npm ci --include=dev', { stdio: 'inherit' });
  writeFileSync(STAMP, lock);
}
