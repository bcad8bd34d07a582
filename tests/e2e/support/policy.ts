import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { skipUnless } from './programs';
import { test as base } from './stalled-start';

/** `installPolicy` puts the manual's example for a browser where the manual says, with its placeholders replaced. */
export const test = base.extend({
  installPolicy: async ({ stage }, use) => {
    let installed;
    await use((heading, replacements = {}) => {
      const manual = readFileSync('docs/administration.md', 'utf8');
      const [, path, example] = new RegExp(`### ${heading}.*?\`(/etc/.*?)\`.*?\`\`\`json(.*?)\`\`\``, 's').exec(manual);
      skipUnless(
        process.platform === 'linux' && process.getuid() === 0 && (installed === path || !existsSync(path)),
        `root on Linux, and no ${path} yet`,
      );
      const changes = Object.entries({ 'https://intel.example.com': stage.url, ...replacements });
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(
        path,
        changes.reduce((text, change) => text.replaceAll(...change), example),
      );
      installed = path;
    });
    if (installed) rmSync(installed);
  },
});
