// Searching all the evidence at hand, in the history and in cases, for a fingerprint. Nothing is sent.

import { attempt, throwIfCancelled } from '../base/attempt';
import { entryOf } from '../base/maps';
import { inBatches } from '../base/slices';
import { counted } from '../base/wording';
import type { Overlap } from '../evidence/analysis/overlaps';
import type { LookupHistory } from '../evidence/lookups/history';
import { type Fingerprint, type FingerprintKind, readFingerprint } from '../indicators/fingerprint';
import type { Assessment } from '../matching/assessment';
import { under } from '../platform/storage/store';
import { type Answer, TRAITS_KEPT } from '../providers/answer';
import { answerStore, keyOfAnswer, readReply, replyStore } from '../providers/replies';
import type { Enrichment } from '../providers/sections/enrichment';
import { type TraitKind, type Traits, traitsOf, weigh } from '../providers/sections/traits';
import { type Case, loadCases } from './store';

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

export interface FingerprintSearch {
  /** One for each kind of thing that it turned out to be the fingerprint of, with the hosts that have it. */
  overlaps: Overlap[];
  /** By a host's value, the evidence in which it was found. */
  foundIn: Map<string, Stored>;
  /** How many hosts' results were searched. */
  searched: number;
  sample: boolean;
  caveat: string;
}

const SHA256_LENGTH = 64;

/** The service's specification does not say how it spells a key's hash, so any spelling will do. */
const isAmong = (values: (string | undefined)[], wanted: string) =>
  values.some((text = '') => text === wanted || (text.includes(':') && readFingerprint(text)?.value === wanted));

/** An answer keeps one hash of each certificate, its SHA-256 if it has one, and only so many values of each kind. */
function needsReply(stored: Stored, kind: FingerprintKind, wanted: string) {
  const hasCertificates = stored.answer.traits.certificate.length > 0;
  return isCutShort(stored, kind) || (kind === 'certificate' && hasCertificates && wanted.length !== SHA256_LENGTH);
}

const valuesIn = ({ answer }: Stored, enrichment: Enrichment, kind: FingerprintKind) =>
  kind === 'certificate'
    ? enrichment.certificates.flatMap(({ sha256, sha1, md5 }) => [sha256, sha1, md5])
    : traitsOf(answer.question, enrichment)[kind];

/** Gives nothing if the reply is gone. */
async function kindsInReply(origin: string, stored: Stored, kinds: FingerprintKind[], wanted: string) {
  const { answer, keptBy } = stored;
  const raw = (await replyStore.get(keyOfAnswer(keptBy?.id ?? origin, answer)))?.raw;
  if (raw === undefined) return;
  // Parsing costs far more than a look at the text, which settles all but a key in another spelling.
  if (!kinds.includes('ssh') && !new RegExp(wanted, 'i').test(raw)) return [];
  const { enrichment } = readReply({ ...answer, raw });
  return enrichment && kinds.filter((kind) => isAmong(valuesIn(stored, enrichment, kind), wanted));
}

export async function searchStored(
  history: LookupHistory,
  { value, kinds }: Fingerprint,
  signal?: AbortSignal,
): Promise<FingerprintSearch> {
  const { stored, sample, caveats } = await loadStoredEvidence(history);
  const results = stored.filter(({ answer }) => answer.counts);
  const holders = new Map(kinds.map((kind) => [kind, new Map<string, Stored>()]));
  const foundIn = new Map<string, Stored>();
  const unread: Stored[] = [];

  async function kindsIn(each: Stored) {
    const inAnswer = kinds.filter((kind) => isAmong(each.answer.traits[kind], value));
    const doubtful = kinds.filter((kind) => needsReply(each, kind, value));
    if (inAnswer.length > 0 || doubtful.length === 0) return inAnswer;
    const inReply = (await attempt(() => kindsInReply(history.origin, each, doubtful, value))).value;
    if (!inReply) unread.push(each);
    return inReply ?? [];
  }

  for await (const batch of inBatches(results)) {
    for (const each of batch) {
      throwIfCancelled(signal);
      const host = each.answer.question.value;
      for (const kind of await kindsIn(each)) {
        holders.get(kind)?.set(host, each);
        entryOf(foundIn, host, () => each);
      }
    }
  }

  const overlaps = [...holders].flatMap(([kind, byHost]) => {
    const hosts = [...byHost.values()].map(({ answer }) => answer.question);
    return hosts.length ? [{ kind, value, hosts, ...weigh(kind, value) }] : [];
  });
  const inPart = countHosts(unread.filter(({ answer }) => !foundIn.has(answer.question.value)));
  if (inPart) caveats.push(`Searched in part: ${counted(inPart, 'host')} whose full result could not be read.`);
  return { overlaps, foundIn, searched: countHosts(results), sample, caveat: caveats.join(' ') };
}

/**
 * A hash is taken for a file's if a source lists it, and otherwise until the stored lookups that have it (`found`) or
 * the way that it was written (`text`) say that it is not. A page's body is a file too.
 */
export function whatHashIsOf({ hits }: Assessment, text: string, found: Overlap[]): 'file' | 'certificate' | 'other' {
  const kinds = found.map(({ kind }) => kind);
  if (hits.length > 0 || kinds.includes('body')) return 'file';
  if (kinds.includes('certificate')) return 'certificate';
  return kinds.includes('ssh') || readFingerprint(text)?.mayBeFile === false ? 'other' : 'file';
}
