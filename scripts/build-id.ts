import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const SOURCE_FOLDERS = ['entrypoints', 'components', 'utils'];

/** A hash of the code, so that the same sources give the same build anywhere. */
export function buildId(): string {
  const sources = SOURCE_FOLDERS.flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: 'utf8' })
      .filter((name) => /\.(?:tsx?|css|html)$/.test(name))
      .map((name) => join(folder, name).replaceAll('\\', '/')),
  );
  const hash = createHash('sha256');
  for (const path of ['package-lock.json', ...sources.sort()]) hash.update(readFileSync(path));
  return hash.digest('hex').slice(0, 12);
}
