// Taking in a case file that has been read: first what it would change, and then all of that or nothing.

import { withHost } from '../../indicators/canonical';
import { meantValue } from '../../indicators/site-urls';
import { addAnnotations, bothNotes } from '../../matching/annotations/add';
import { blankAnnotation, loadNotes } from '../../matching/annotations/store';
import { newMuteEntryOf } from '../../matching/records/mute-entries';
import { addVerdicts, VERDICT_STORES, verdictChanges } from '../../matching/records/store';
import { changeSettings } from '../../platform/settings/store';
import { CASE_STORES, caseStore, loadCaseEntries, loadCaseValues } from '../store';
import { announceMerged, mergeCase } from '../whole';
import type { ReadCase } from './read-case';
import { planVerdicts, remarkOn, type SentVerdict } from './verdicts';

export async function previewCaseFile({ whole, verdicts }: ReadCase) {
  const [present, values, entries, ownNotes] = await Promise.all([
    caseStore.get(whole.id),
    loadCaseValues(whole.id),
    loadCaseEntries(whole.id),
    loadNotes(),
  ]);
  const known = new Set(values.map(({ indicator }) => indicator.value));
  const fetchedAt = new Map(entries.map(({ subject, reply }) => [subject.value, reply?.at]));
  const sentNotes = new Map(whole.values.map(({ indicator, note = '' }) => [meantValue(indicator.value), note]));
  const notes = [
    { own: present?.note, note: whole.note },
    ...[...sentNotes].map(([value, note]) => ({ own: ownNotes.get(value), note })),
  ].filter(({ note }) => note);
  const results = whole.hosts.flatMap(({ host, reply }) => (reply ? { host, at: reply.at } : []));
  const tally = <T>(all: T[], isNew: (item: T) => boolean) => ({ all: all.length, fresh: all.filter(isNew).length });
  return {
    /** The name that the user has the same case under. */
    addsTo: present?.name,
    values: tally(whole.values, ({ indicator }) => !known.has(indicator.value)),
    results: tally(results, ({ host, at }) => at > (fetchedAt.get(host.value) ?? 0)),
    notes: tally(notes, ({ own = '', note }) => bothNotes(own, note) !== own),
    verdicts: await planVerdicts(verdicts),
  };
}

export type CaseFilePreview = Awaited<ReturnType<typeof previewCaseFile>>;

const noteOn = ({ indicator }: SentVerdict, note?: string) =>
  note ? [{ ...blankAnnotation(withHost(indicator), false), note }] : [];

/** The user's own verdicts stay. One from the file that is not taken goes into the value's note. */
export async function openCaseFile({ whole, verdicts }: ReadCase, { takeVerdicts = true } = {}) {
  const { fresh, differing, barred } = await planVerdicts(verdicts);
  const taken = takeVerdicts ? fresh : [];
  const remarked = [...differing, ...barred, ...(takeVerdicts ? [] : fresh)];
  const notes = [
    ...remarked.flatMap((verdict) => noteOn(verdict, remarkOn(verdict))),
    ...[...taken, ...remarked].flatMap((verdict) => noteOn(verdict, verdict.note)),
  ];
  const muted = taken.flatMap(({ kind, indicator }) => (kind === 'benign' ? newMuteEntryOf(indicator) : []));
  const records = taken.flatMap(({ indicator, kind, at }) => (at === undefined ? [] : { indicator, kind, at }));
  await changeSettings(({ allowlist }) => (muted.length ? { allowlist: [...new Set([...allowlist, ...muted])] } : {}), {
    stores: [...CASE_STORES, ...VERDICT_STORES],
    async write(transaction) {
      await mergeCase(whole, transaction);
      await addAnnotations(notes, transaction);
      await addVerdicts(records, transaction);
    },
  });
  await Promise.all([verdictChanges.announce(), announceMerged([whole.id])]);
}
