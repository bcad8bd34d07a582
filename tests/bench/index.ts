// Prints each figure beside its target. Name groups to run only those: npm run bench -- extraction page
import { cpus } from 'node:os';

const GROUPS = [
  'extraction',
  'start',
  'page',
  'tabs',
  'logs',
  'churn',
  'feed',
  'lists',
  'subscriptions',
  'ranges',
  'listed-ranges',
  'sources',
  'panel',
  'bulk',
  'providers',
  'cases',
  'team',
  'year',
  'backup',
  'features',
  'reader',
  'mail',
  'ticks',
];
const chosen = process.argv.slice(2);

console.log(`${cpus().length} cores of ${cpus()[0].model}, Node ${process.versions.node}`);
for (const group of chosen.length ? chosen : GROUPS) {
  if (!GROUPS.includes(group)) throw new Error(`The groups are: ${GROUPS.join(', ')}.`);
  console.log(`\n${group}`);
  await (await import(`./${group}.ts`)).run();
}
