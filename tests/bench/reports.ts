// Published reports cannot be committed, so the groups that need them read a folder of saved pages.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** The `.html` files in the folder `SPOOR_REPORTS`, by name. Without that folder it says so, and gives none. */
export function savedReports() {
  const folder = process.env.SPOOR_REPORTS;
  if (!folder) {
    console.log('  SKIP Published reports: set SPOOR_REPORTS to a folder of saved .html pages.');
    return [];
  }
  const names = readdirSync(folder).filter((name) => /\.html?$/i.test(name));
  if (!names.length) throw new Error(`${folder} has no .html file.`);
  return names.sort().map((name) => ({ name, html: readFileSync(join(folder, name), 'utf8') }));
}
