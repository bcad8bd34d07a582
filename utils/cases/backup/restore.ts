// A restore is all or nothing. Lists are first written where nothing points to them, and one transaction does the rest.

import { entryOf } from '../../base/maps';
import { addAnnotations } from '../../matching/annotations/add';
import type { Annotation } from '../../matching/annotations/store';
import { annotationStore, blankAnnotation } from '../../matching/annotations/store';
import { addVerdicts, type StoredVerdict, VERDICT_STORES, verdictChanges } from '../../matching/records/store';
import type { Settings } from '../../platform/settings/schema';
import { originOf } from '../../platform/settings/schema';
import { changeSettings, loadOwnSettings, loadSettings } from '../../platform/settings/store';
import { loadKey } from '../../service/key';
import type { GenerationWriter } from '../../sources/generations/generation-writer';
import type { List } from '../../sources/source';
import { listStore, sourceChanges, writingGenerations } from '../../sources/store';
import { makeSecretsTemporary } from '../../sources/subscriptions/secrets';
import { CASE_STORES } from '../store';
import { announceMerged, mergeCase, type WholeCase } from '../whole';
import { readBackup } from './read';
import { reconcileVerdicts } from './verdicts';

/** The backup's settings, with the lists among them added to the user's and not put in their place. */
function mergedSettings(current: Settings, restored: Partial<Settings>, hasOwnLinks: boolean): Partial<Settings> {
  const links = new Map([...current.links, ...(restored.links ?? [])].map((link) => [link.kind + link.template, link]));
  return {
    ...restored,
    ...(hasOwnLinks && { links: [...links.values()] }),
    allowlist: [...new Set([...current.allowlist, ...(restored.allowlist ?? [])])],
    neverSend: [...new Set([...current.neverSend, ...(restored.neverSend ?? [])])],
    siteModes: { ...current.siteModes, ...restored.siteModes },
    ...(restored.trustedSites && { trustedSites: [...new Set([...current.trustedSites, ...restored.trustedSites])] }),
    ...(restored.queryFields && { queryFields: { ...current.queryFields, ...restored.queryFields } }),
  };
}

interface Restored {
  lists: List[];
  annotations: Annotation[];
  verdicts: StoredVerdict[];
  cases: WholeCase[];
  settings: Partial<Settings>;
}

async function commit({ lists, annotations, verdicts, cases, settings }: Restored) {
  // The backup has no key, so it must not move a working connection away from its own.
  if (await loadKey(originOf(await loadSettings()))) delete settings.serviceAddress;
  const hasOwnLinks = Boolean((await loadOwnSettings()).links);
  await changeSettings((current) => mergedSettings(current, settings, hasOwnLinks), {
    stores: [listStore, annotationStore, ...CASE_STORES, ...VERDICT_STORES],
    async write(transaction) {
      // A list's contents never change, and one that is here may have been made private since.
      for (const list of lists)
        if (!(await listStore.get(list.id, transaction))) await listStore.put(list.id, list, transaction);
      await addAnnotations(annotations, transaction);
      await addVerdicts(verdicts, transaction);
      for (const each of cases) await mergeCase(each, transaction);
    },
  });
  await Promise.all([sourceChanges.announce(), verdictChanges.announce(), announceMerged(cases.map(({ id }) => id))]);
}

/** Adds to what is there: no list, entry, note, verdict or case is dropped. */
export const restoreBackup = (file: Blob) =>
  writingGenerations(async (newWriter) => {
    const writers = new Map<number, GenerationWriter>();
    const writerFor = (listAt: number) => entryOf(writers, listAt, newWriter);
    const backup = await readBackup(file, (listAt, listings) => writerFor(listAt).add(listings));
    const lists: List[] = [];
    for (const [at, { listings, ...about }] of backup.lists.entries())
      lists.push({ kind: 'list', ...about, generation: await writerFor(at).finish() });
    const annotations = backup.annotations.map(({ value, ...rest }) => ({
      ...blankAnnotation(value, rest.wasKnown),
      ...rest,
    }));
    const { cases, settings } = backup;
    const verdicts = backup.verdicts.map(({ value: { indicator }, kind, at }) => ({ indicator, kind, at }));
    const { records, mutes, overruled } = await reconcileVerdicts(verdicts, settings.allowlist);
    await commit({ lists, annotations, verdicts: records, cases, settings: { ...settings, allowlist: mutes } });
    // A restore never puts a key on disk that was to stay off it.
    if (backup.temporaryKeys) await makeSecretsTemporary(true);
    return {
      lists: lists.length,
      annotations: new Set(annotations.map(({ indicator }) => indicator.value)).size,
      verdicts: verdicts.length,
      overruled,
      cases: cases.length,
    };
  });
