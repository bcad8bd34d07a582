import { beforeEach, expect, test } from 'vitest';
import { parseTime } from '../../utils/base/time';
import { indicatorOf } from './support/dossiers';
import { freshProfile, KEY, ORIGIN, workedCase } from './support/profiles';

let backup;
beforeEach(async () => {
  const spoor = await freshProfile();
  await workedCase(spoor);
  await spoor.changeSettings(() => ({ trustedSites: ['siem.example'], queryFields: { 'splunk.ip': ['dest'] } }));
  backup = await spoor.backupText();
});

test('verdicts and cases come back whole, and a second restore adds nothing', async () => {
  const { records, cases } = JSON.parse(backup);
  expect([records.length, cases[0].values.length, backup.includes(KEY)]).toEqual([3, 7, false]);
  const spoor = await freshProfile();
  await spoor.restoreText(backup);
  const once = await spoor.backupText();
  expect(JSON.parse(once)).toMatchObject({ version: 4, records, cases });
  expect(await spoor.kindsOf('new.example', 'odd.example', 'ours.example')).toEqual([
    'malicious',
    'suspicious',
    'benign',
  ]);
  expect(await spoor.restoreText(backup)).toMatchObject({ verdicts: 3, overruled: 0, cases: 1 });
  expect(await spoor.backupText()).toBe(once);
});

test('a case with many replies and megabytes of them comes back whole', async () => {
  const [own, hosts] = [await freshProfile(), Array.from({ length: 45 }, (_, at) => `host${at}.example`)];
  await own.changeSettings(() => ({ serviceAddress: ORIGIN }));
  for (const host of hosts) await own.lookedUp(host, { ips: ['192.0.2.1'], remark: `${host} 🦊 `.repeat(3000) });
  await own.addToCase(own.blankCase('Large'), hosts.map(indicatorOf));
  const text = await own.backupText();
  const { cases } = JSON.parse(text);
  expect(cases[0].answers.map(({ question }) => question)).toEqual(hosts.toSorted());
  const other = await freshProfile();
  await other.restoreText(text);
  expect(JSON.parse(await other.backupText()).cases).toEqual(cases);
});

test('verdicts, trusted sites and query fields that are here stay', async () => {
  const spoor = await freshProfile();
  await spoor.changeSettings(() => ({
    trustedSites: ['wiki.example'],
    queryFields: { 'splunk.url': ['uri'] },
  }));
  await spoor.mark('new.example', 'benign');
  await spoor.mark('ours.example', 'suspicious');
  await spoor.mark('odd.example', 'malicious');
  expect((await spoor.restoreText(backup)).overruled).toBe(3);
  expect(await spoor.kindsOf('new.example', 'odd.example', 'ours.example')).toEqual([
    'benign',
    'malicious',
    'suspicious',
  ]);
  expect(await spoor.loadSettings()).toMatchObject({
    trustedSites: ['wiki.example', 'siem.example'],
    queryFields: { 'splunk.url': ['uri'], 'splunk.ip': ['dest'] },
  });
});

test('a damaged case refuses the whole backup', async () => {
  const spoor = await freshProfile();
  const before = await spoor.backupText();
  await expect(spoor.restoreText(backup.replace('"addedAt":', '"addedAt":-'))).rejects.toThrow(
    'damaged at cases.0.values.0.addedAt',
  );
  expect(await spoor.backupText()).toBe(before);
});

test.each(['9999-12-31', '9999-12-31T23:59:59-12:00'])('a report dated %s does not spoil a backup', async (day) => {
  const [own, indicator] = [await freshProfile(), indicatorOf('bad.example')];
  const publication = { title: 'A report', date: parseTime(day) };
  await own.saveList({ name: 'Mine', enabled: true, private: false }, [{ indicator, publication }]);
  const made = own.blankCase('Mine');
  await own.addToCase(made, [indicator]);
  const text = await own.backupText();
  const other = await freshProfile();
  await other.restoreText(text);
  expect((await other.loadCaseValues(made.id))[0].listings[0].publication).toEqual(publication);
});
