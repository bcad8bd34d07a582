// All the evidence at hand: the history of a service, and what cases keep.

import { groupBy } from '../../base/maps';
import { counted } from '../../base/wording';
import type { Profile } from '../../evidence/analysis/overlaps';
import type { Case } from '../../evidence/lookups/case-evidence';
import { type Entry, TRAITS_KEPT } from '../../evidence/lookups/entry';
import type { LookupHistory } from '../../evidence/lookups/history';
import { loadEntries, replyStore } from '../../evidence/lookups/store';
import { TRAIT_KINDS, type TraitKind, type Traits } from '../../providers/sections/traits';
import { caseReplyStore, loadCaseEntries, loadCases } from '../store';

export interface Stored {
  entry: Entry;
  /** The case that keeps it, unless it is in the history. */
  keptBy?: Case;
}

export interface StoredEvidence {
  /** A host may be here several times, and then its entry in the history comes first. */
  stored: Stored[];
  sample: boolean;
  /** What is left out, in sentences. */
  caveats: string[];
}

async function keptByCases(): Promise<Stored[]> {
  const entriesOf = async (keptBy: Case) => (await loadCaseEntries(keptBy.id)).map((entry) => ({ entry, keptBy }));
  return (await Promise.all((await loadCases()).map(entriesOf))).flat();
}

export const countHosts = (stored: Stored[]) => new Set(stored.map(({ entry }) => entry.subject.value)).size;

/** Either sample data or real data, never both. Unless `isSample` says which, the connected service's results do. */
export async function loadStoredEvidence(history: LookupHistory, isSample?: boolean): Promise<StoredEvidence> {
  const [entries, kept] = await Promise.all([loadEntries(history.origin), keptByCases()]);
  const all: Stored[] = [...entries.map((entry) => ({ entry })), ...kept];
  const replied = all.map(({ entry }) => entry).filter(({ reply }) => reply);
  const typical = replied.find(({ origin }) => origin === history.origin) ?? replied[0];
  const sample = isSample ?? Boolean(typical?.reply?.sample);
  const fits = ({ entry: { reply } }: Stored) => !reply || Boolean(reply.sample) === sample;
  const others = countHosts(all.filter((each) => !fits(each)));
  const caveats = [
    others && `Left out: ${counted(others, 'host')} with ${sample ? 'real' : 'sample'} data.`,
    !history.isOnDisk && 'Left out: the lookups of private windows, which are not stored.',
  ];
  return { stored: all.filter(fits), sample, caveats: caveats.filter((text) => typeof text === 'string') };
}

export const loadReplyOf = ({ entry: { origin, subject }, keptBy }: Stored) =>
  keptBy ? caseReplyStore.get([keptBy.id, subject.value]) : replyStore.get([origin, subject.value]);

/** Whether the reply may have more of this kind than the entry keeps. */
export const isCutShort = ({ entry }: Stored, kind: TraitKind) => entry.traits[kind].length >= TRAITS_KEPT;

function mergedTraits(copies: Stored[]): Traits {
  const valuesOf = (kind: TraitKind) => [...new Set(copies.flatMap(({ entry }) => entry.traits[kind]))];
  return Object.fromEntries(TRAIT_KINDS.map((kind) => [kind, valuesOf(kind)])) as Traits;
}

/** Each host once, with all that any copy of its evidence has. */
export const profilesOf = (stored: Stored[]): Profile[] =>
  [...groupBy(stored, ({ entry }) => entry.subject.value).values()].map((copies) => {
    const { subject, traits } = (copies[0] as Stored).entry;
    return { subject, traits: copies.length > 1 ? mergedTraits(copies) : traits };
  });
