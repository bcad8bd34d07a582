// Verdicts, notes and the mute list become records, and pins become a case.

import { hostOf } from '../../indicators/canonical';
import type { Indicator } from '../../indicators/indicator';
import { nameAndParents } from '../../indicators/patterns';
import { recordKey } from '../../indicators/record-key';
import { convertNote, convertRecords, pinnedCases } from './old-records';
import type { Migration, Upgrade } from './schema';

/** A case holds real data or sample data. If the pins have both, the sample results stay in the history only. */
async function keepPinnedEvidence(caseId: string, hosts: Indicator[], transaction: Upgrade) {
  const wanted = new Set(hosts.map(({ value }) => value));
  const results = (await transaction.objectStore('lookups').getAll())
    .filter(({ subject, reply }) => reply && wanted.has(subject.value))
    .sort((a, b) => a.reply.at - b.reply.at);
  const sample = results.length ? results.every(({ reply }) => reply.sample) : undefined;
  for (const entry of results.filter(({ reply }) => Boolean(reply.sample) === sample)) {
    const reply = await transaction.objectStore('replies').get([entry.origin, entry.subject.value]);
    if (!reply) continue;
    await transaction.objectStore('case-entries').put(entry, [caseId, entry.subject.value]);
    await transaction.objectStore('case-replies').put(reply, [caseId, entry.subject.value]);
  }
  const registered = await transaction
    .objectStore('state')
    .getAll(IDBKeyRange.bound(['registration'], ['registration', []]));
  const answers = new Map(
    registered.filter(({ answer }) => answer.sample === Boolean(sample)).map(({ name, answer }) => [name, answer]),
  );
  for (const host of hosts) {
    const answer = answers.get(nameAndParents(host.value).find((name) => answers.has(name)));
    await transaction.objectStore('case-hosts').put({ host, answer }, [caseId, host.value]);
  }
  return sample;
}

async function movePins(pinned: { indicator: Indicator; at: number }[], transaction: Upgrade) {
  for (const { about, pins } of pinnedCases(pinned)) {
    for (const { indicator, at } of pins) {
      const value = { indicator, addedAt: at, foundIn: [], listings: [], isUnchecked: true };
      await transaction.objectStore('case-values').put(value, [about.id, indicator.value]);
    }
    const hosts = pins.flatMap(({ indicator }) => hostOf(indicator) ?? []);
    const sample = await keepPinnedEvidence(about.id, hosts, transaction);
    await transaction.objectStore('cases').put({ ...about, notes: [], sample, size: pins.length }, about.id);
  }
}

/** Version 1.0 stored a site with its final dot. If the site is also there without one, that mode holds. */
function withoutFinalDots(siteModes: Record<string, string>) {
  const stored = new Map(Object.entries(siteModes));
  const tidy = [...stored].map(([site, mode]) => [site.replace(/\.+$/, ''), mode] as const);
  return Object.fromEntries(tidy.filter(([site]) => site).map(([site, mode]) => [site, stored.get(site) ?? mode]));
}

export const joinRecords: Migration = async (database, transaction) => {
  const records = database.createObjectStore('records');
  records.createIndex('judged', 'verdict.kind');
  records.createIndex('noted', 'notedAt');
  const [user, cases] = [transaction.objectStore('user'), transaction.objectStore('cases')];

  const stored = await user.get('settings');
  const { allowlist: muteList = [], ...settings } = stored ?? {};
  if (settings.siteModes) settings.siteModes = withoutFinalDots(settings.siteModes);
  if (stored) await user.put(settings, 'settings');

  const withValues = async (name: string) =>
    (await transaction.objectStore(name).getAll()).map((each) => ({ ...each, value: each.indicator.value }));
  const annotations = await withValues('annotations');
  const converted = convertRecords({ annotations, verdicts: await withValues('verdicts'), muteList });
  await Promise.all(
    converted.map((record) => {
      const [standing] = record.verdicts;
      const verdict = standing && { kind: standing.kind, value: record.value, at: standing.at || undefined };
      return records.put({ ...record, verdict, notedAt: record.notes.at(-1)?.at }, recordKey(record.value));
    }),
  );
  if (converted.length) await transaction.objectStore('state').put(crypto.randomUUID(), 'verdicts');

  for (const { note, ...about } of await cases.getAll())
    await cases.put({ ...about, notes: convertNote(note, about.changedAt, { isOwn: true }) }, about.id);
  await movePins(
    annotations.filter(({ pinned }) => pinned),
    transaction,
  );
  for (const name of ['annotations', 'verdicts']) database.deleteObjectStore(name);
};
