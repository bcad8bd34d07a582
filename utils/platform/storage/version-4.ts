// Verdicts, notes and the mute list become records, and pins become a case.

import type { VerdictKind } from '../../formats/verdict';
import { hostOf, subjectsOfValue, withHost } from '../../indicators/canonical';
import type { Indicator } from '../../indicators/indicator';
import { plainSpelling, recordKey } from '../../indicators/record-key';
import { NONE_JUDGED, withVerdictChanges } from './judged-keys';
import { askedOfRegistry, convertLinks, convertNote, convertRecords, pinnedCases } from './old-shapes';
import type { Migration, Upgrade } from './schema';
import { joinAnswers } from './version-4-answers';
import { correctRepeats } from './version-4-repeats';

/** A case holds real data or sample data. If the pins have both, the sample answers stay in the history only. */
async function keepPinnedEvidence(caseId: string, hosts: Indicator[], transaction: Upgrade) {
  const [answers, replies] = [transaction.objectStore('answers'), transaction.objectStore('replies')];
  const wanted = new Set(hosts.flatMap((host) => [`${host.value},service`, `${askedOfRegistry(host).value},rdap`]));
  const keys = ((await answers.getAllKeys()) as string[][]).filter(
    ([shelf = '', ...question]) => URL.canParse(shelf) && wanted.has(String(question)),
  );
  const found = await Promise.all(keys.map(async (key) => ({ key, answer: await answers.get(key) })));
  const sample = found.length ? found.every(({ answer }) => answer.sample) : undefined;
  // The last that is written stays: the latest that has data.
  found.sort((a, b) => a.answer.hasData - b.answer.hasData || a.answer.at - b.answer.at);
  for (const { key, answer } of found) {
    if (Boolean(answer.sample) !== sample) continue;
    await answers.put(answer, key.with(0, caseId));
    await replies.put(await replies.get(key), key.with(0, caseId));
  }
  return sample;
}

async function movePins(pinned: { indicator: Indicator; value: string; at: number }[], transaction: Upgrade) {
  for (const { about, pins } of pinnedCases(pinned)) {
    for (const { indicator, at } of pins) {
      const subjects = subjectsOfValue(withHost(indicator)).map(({ value }) => value);
      const value = { indicator, subjects, addedAt: at, foundIn: [], listings: [], isUnchecked: true };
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
  await joinAnswers(database, transaction);
  await correctRepeats(transaction);
  const records = database.createObjectStore('records');
  records.createIndex('noted', 'notedAt');
  const [user, cases] = [transaction.objectStore('user'), transaction.objectStore('cases')];
  const state = transaction.objectStore('state');

  const stored = await user.get('settings');
  const { allowlist: muteList = [], ...settings } = stored ?? {};
  if (settings.siteModes) settings.siteModes = withoutFinalDots(settings.siteModes);
  if (settings.links) settings.links = convertLinks(settings.links);
  if (stored) await user.put(settings, 'settings');

  const withValues = async (name: string) =>
    (await transaction.objectStore(name).getAll()).map((each) => ({ ...each, value: each.indicator.value }));
  const annotations = await withValues('annotations');
  const converted = convertRecords({ annotations, verdicts: await withValues('verdicts'), muteList });
  const filed = converted.map((record) => {
    const [standing] = record.verdicts;
    const verdict = standing && {
      kind: standing.kind as VerdictKind,
      value: plainSpelling(record.value),
      at: standing.at || undefined,
    };
    return { key: recordKey(record.value), record: { ...record, verdict, notedAt: record.notes.at(-1)?.at } };
  });
  await Promise.all(filed.map(({ key, record }) => records.put(record, key)));
  if (filed.length) {
    const changes = filed.map(({ key, record }) => ({ key, after: record.verdict }));
    await state.put(withVerdictChanges(NONE_JUDGED, changes), 'judged');
    for (const name of ['verdicts', 'author']) await state.put(crypto.randomUUID(), name);
  }

  for (const { note, ...about } of await cases.getAll())
    await cases.put({ ...about, notes: convertNote(note, about.changedAt, { isOwn: true }) }, about.id);
  await movePins(
    annotations.filter(({ pinned }) => pinned),
    transaction,
  );
  // No earlier version kept which listings the user has seen.
  if ((await transaction.objectStore('sources').count()) > 0) await state.put(true, 'arrivals');
  for (const name of ['annotations', 'verdicts']) database.deleteObjectStore(name);
};
