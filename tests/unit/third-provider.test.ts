// A provider is one object and its line in the table. Nothing else knows of this one.
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { dossier, indicatorOf } from './support/dossiers';
import { stubExclusiveLocks } from './support/locks';
import { serve, stubRequestRules } from './support/network';
import { freshProfile } from './support/profiles';

const madeUp = (url) => ({
  id: 'lantern',
  who: 'Lantern',
  address: () => url,
  question: (subject) => (subject.type === 'ipv4' || subject.type === 'sha256' ? subject : undefined),
  pace: { atOnce: 1, longestWait: 0 },
  cost: (questions) => `${questions} calls to Lantern`,
  ask: ({ value }, { send }) =>
    send({ url: `${url}/${value}`, accept: 'application/json', longestSilence: 20_000, largestMegabytes: 1 }),
  read: (raw) => ({ facts: JSON.parse(raw) }),
  section: {
    title: 'Sightings',
    summarise: ({ family }) => ({ headline: family, facts: [{ label: 'Family', said: family }] }),
  },
  exported: ({ answer }) => ({ cells: { lantern_family: answer?.facts.family }, json: { lantern: answer?.facts } }),
});

async function profileWith(provider) {
  const spoor = await freshProfile();
  (await import('../../utils/providers/table')).PROVIDERS.push(provider);
  return { ...spoor, written: (await import('./support/dossiers')).written };
}

test('a third provider is asked, kept by a case, carried by its file and exported', async () => {
  stubRequestRules();
  stubExclusiveLocks();
  const { url, requests } = await serve((response) => response.end('{"family":"Tin Moth"}'));
  const hash = 'ab'.repeat(32);
  const spoor = await profileWith(madeUp(url));
  const origin = new URL((await spoor.loadSettings()).serviceAddress).origin;

  const lookUp = (value) => spoor.ask(spoor.historyOf(origin), indicatorOf(value), undefined, 'lantern');
  expect((await lookUp('192.0.2.1')).result.facts).toEqual({ family: 'Tin Moth' });
  expect((await lookUp('10.0.0.1')).failure.kind).toBe('withheld');

  const made = spoor.blankCase('Mine');
  await spoor.addToCase(made, ['192.0.2.1', '10.0.0.1', 'a.example', hash].map(indicatorOf));
  expect(await spoor.runSet(spoor.historyOf(origin, { caseId: made.id }), 'lacking')).toMatchObject({
    costs: [{ text: '1 calls to Lantern' }],
    enriched: 1,
  });
  expect(requests.map(({ path }) => path)).toEqual(['/192.0.2.1', `/${hash}`]);

  const file = await spoor.caseText(made.id);
  const colleague = await profileWith(madeUp(url));
  await colleague.openText(file);
  const contents = dossier([], await colleague.caseContents(made.id));
  for (const label of ['Markdown', 'JSON', 'STIX 2.1', 'MISP event'])
    expect(colleague.written(label, contents).match(/Tin Moth/g).length, label).toBeGreaterThanOrEqual(2);
  const rows = Papa.parse(colleague.written('CSV', contents), { header: true }).data;
  expect(rows.filter((row) => row.lantern_family === 'Tin Moth').map(({ value }) => value)).toEqual([
    '192.0.2.1',
    hash,
  ]);

  await expect((await freshProfile()).openText(file)).rejects.toThrow('Update Spoor');
});
