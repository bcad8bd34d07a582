// All the evidence at hand: the history of a service, and what cases keep.

import { counted } from '../../base/wording';
import type { LookupHistory } from '../../evidence/lookups/history';
import { under } from '../../platform/storage/store';
import { type Answer, TRAITS_KEPT } from '../../providers/answer';
import { answerStore } from '../../providers/replies';
import type { TraitKind, Traits } from '../../providers/sections/traits';
import { type Case, loadCases } from '../store';

export interface Stored {
  answer: Answer & { traits: Traits };
  /** The case that keeps it, unless it is in the history. */
  keptBy?: Case;
}

export interface StoredEvidence {
  /** A host may be here several times, and then its answer in the history comes first. */
  stored: Stored[];
  sample: boolean;
  /** What is left out, in sentences. */
  caveats: string[];
}

async function loadShelf(shelf: string, keptBy?: Case): Promise<Stored[]> {
  const answers = await answerStore.getAll(under(shelf));
  return answers.flatMap(({ traits, ...answer }) => (traits ? { answer: { ...answer, traits }, keptBy } : []));
}

export const countHosts = (stored: Stored[]) => new Set(stored.map(({ answer }) => answer.question.value)).size;

/** Either sample data or real data, never both. Unless `isSample` says which, the connected service's answers do. */
export async function loadStoredEvidence(history: LookupHistory, isSample?: boolean): Promise<StoredEvidence> {
  const ofCases = (await loadCases()).map((keptBy) => loadShelf(keptBy.id, keptBy));
  const all = (await Promise.all([loadShelf(history.origin), ...ofCases])).flat();
  const typical = all.find(({ answer }) => URL.parse(answer.address)?.origin === history.origin) ?? all[0];
  const sample = isSample ?? Boolean(typical?.answer.sample);
  const fits = ({ answer }: Stored) => Boolean(answer.sample) === sample;
  const others = countHosts(all.filter((each) => !fits(each)));
  const caveats = [
    others && `Left out: ${counted(others, 'host')} with ${sample ? 'real' : 'sample'} data.`,
    !history.isOnDisk && 'Left out: the lookups of private windows, which are not stored.',
  ];
  return { stored: all.filter(fits), sample, caveats: caveats.filter((text) => typeof text === 'string') };
}

/** Whether the reply may have more of this kind than the answer keeps. */
export const isCutShort = ({ answer }: Stored, kind: TraitKind) => answer.traits[kind].length >= TRAITS_KEPT;
