// What came of asking, in words that views and exports share. A failed call never reads as "checked and clean".

import type { Failure } from '../base/failure';
import { groupBy } from '../base/maps';
import { isoTime } from '../base/time';
import { capitalised, counted, formatCount, joinParts } from '../base/wording';
import { describeUnread } from '../formats/unread';
import { defang } from '../indicators/defang';
import type { Indicator } from '../indicators/indicator';
import { type Answer, type Asked, type Outcome, outcomeOf } from './answer';
import type { SummaryFact } from './provider';
import { SECTION_LABELS, SECTIONS, type SectionName } from './sections/enrichment';
import { PROVIDERS, providerById } from './table';

/** The sections that tell most about a host, the gravest first. */
export const TELLING_SECTIONS = [
  'malware',
  'phishing',
  'honeypot',
  'directories',
  'certificates',
  'addresses',
] as const;

export const isLeading = ({ provider }: Pick<Asked, 'provider'>) => provider === PROVIDERS[0].id;

export const isOutside = ({ provider }: Pick<Asked, 'provider'>) => Boolean(providerById(provider).account);

export const summaryOfAnswer = ({ provider, answer }: Asked, host: Indicator) =>
  answer?.facts === undefined ? undefined : providerById(provider).summarise?.(answer.facts, host, Date.now());

export const tlpOf = (answer: Answer) => summaryOfAnswer({ provider: answer.provider, answer }, answer.question)?.tlp;

export const countIn = (answers: Asked[], section: SectionName) =>
  answers.reduce((sum, { answer }) => sum + (answer?.counts?.[section] ?? 0), 0);

export const countAllChanges = (answers: Asked[] = []) =>
  answers.reduce((sum, { answer }) => sum + (answer?.changes ?? 0), 0);

export const lastSeenIn = (answers: Asked[] = []) =>
  Math.max(0, ...answers.map(({ answer }) => answer?.lastSeen ?? 0)) || undefined;

const REMARKS: Partial<Record<Failure['kind'], string>> = {
  'not-stored': 'Result no longer stored',
  'no-longer': 'No longer known',
};

/** A host's figures from the leading provider, starting with `first` and at `most` so many, or else why it has none. */
export function describeFigures(answers: Asked[] = [], first?: SectionName, most = SECTIONS.length): string {
  const shared = answers.filter(isLeading);
  const failed = shared.find((asked) => outcomeOf(asked) === 'failed')?.failure;
  const remark = failed && (REMARKS[failed.kind] ?? 'Lookup failed');
  const unread = shared.reduce((sum, { answer }) => sum + (answer?.unreadFields ?? 0), 0);
  const figures = [...new Set([first ?? [], TELLING_SECTIONS, SECTIONS].flat())].map((section) => {
    const count = shared.some(({ answer }) => answer?.hasData) && countIn(shared, section);
    return count && `${SECTION_LABELS[section]}: ${count}`;
  });
  const said = joinParts(remark, ...figures.filter(Boolean).slice(0, most), unread && describeUnread(unread));
  if (said || shared.length === 0) return said;
  // Alone, either of these would be read as true of every provider.
  const hasOthers = answers.some((asked) => asked.answer && isOutside(asked));
  if (shared.some(({ answer }) => answer)) return hasOthers ? 'No data at the service' : 'No data';
  const isUnreached = !hasOthers && shared.some(({ failure }) => failure?.kind === 'not-reached');
  return isUnreached || !answers.some(({ answer }) => answer) ? 'Not enriched' : '';
}

/** Why a provider's own section has no facts to show. */
export function whyNoFacts({ provider, answer, failure }: Asked): string {
  const who = capitalised(providerById(provider).who);
  return failure?.message ?? (answer ? `${who} has no record of ${defang(answer.question)}.` : `${who} was not asked.`);
}

function describeCall(asked: Asked): string {
  const { answer, failure } = asked;
  const who = answer?.server ?? providerById(asked.provider).who;
  const when = answer ? ` at ${isoTime(answer.at)}` : '';
  const unread = answer?.unreadFields ? ` ${describeUnread(answer.unreadFields)}.` : '';
  const changes = answer?.changes ? ` ${counted(answer.changes, 'change')} since the result before.` : '';
  const outcome = outcomeOf(asked);
  if (outcome === 'no-data' && !unread) return `${capitalised(who)} had no data${when}.`;
  if (outcome === 'result' || outcome === 'no-data') return `Fetched from ${who}${when}.${changes}${unread}`;
  const lead = outcome === 'failed' ? 'The call failed' : `${capitalised(who)} was not asked`;
  const older = when && ` This is an older result, fetched${when}.`;
  if (failure?.kind === 'no-longer') return `${failure.message}${older}${changes}${unread}`;
  return `${lead}${failure ? `: ${failure.message}` : '.'}${older}${changes}${unread}`;
}

export const describeFact = ({ label, said }: SummaryFact, spellTime = isoTime) => {
  const text = typeof said === 'number' ? spellTime(said) : [said ?? []].flat().join(', ');
  return text && `${label}: ${text}`;
};

/** As one line of plain text, for Markdown, STIX and MISP. */
export function describeAsked(asked: Asked, host: Indicator): string {
  const title = providerById(asked.provider).section?.title;
  if (!title) return describeCall(asked);
  const summary = summaryOfAnswer(asked, host);
  if (!summary) return `${title}: ${whyNoFacts(asked)}`;
  return joinParts(
    `${title}: ${describeCall(asked)}`,
    summary.caveat,
    ...summary.facts.map((fact) => describeFact(fact)),
  );
}

const OUTCOME_LABELS: Record<Outcome | 'gone' | 'in-part', string> = {
  'in-part': 'asked in part',
  gone: 'no longer known',
  failed: 'failed',
  result: 'with a result',
  'no-data': 'with no data',
  'not-asked': 'not asked',
};

/** Of a value. It has failed if any provider has, and otherwise the best outcome stands. A registry's says too little. */
function overallOutcome(answers: Asked[]): keyof typeof OUTCOME_LABELS {
  if (answers.some(({ failure }) => failure?.kind === 'no-longer')) return 'gone';
  if (answers.some((asked) => outcomeOf(asked) === 'failed')) return 'failed';
  const outcomes = answers.filter((asked) => isLeading(asked) || isOutside(asked)).map(outcomeOf);
  if (outcomes.includes('result')) return 'result';
  const isShort = answers.some((asked) => isOutside(asked) && asked.failure && asked.failure.kind !== 'withheld');
  if (isShort && answers.some(({ answer }) => answer)) return 'in-part';
  return outcomes.includes('no-data') ? 'no-data' : 'not-asked';
}

/** For the top of a file, from each lookup's answers: what is true of all, or else how many ended which way. */
export function summariseLookups(byHost: Map<string, Asked[]>): string | undefined {
  const hosts = [...byHost.values()];
  const shared = hosts.flat().filter(isLeading);
  const descriptions = [...new Set(shared.map(describeCall))];
  const outcomes = groupBy(hosts, overallOutcome);
  const isServiceAlone = !hosts.flat().some(isOutside);
  if (isServiceAlone && descriptions.length <= 1 && outcomes.size <= 1) return descriptions[0];
  // Its answers follow, each with its own outcome.
  if (!isServiceAlone && hosts.length === 1)
    return shared.some(({ answer, failure }) => answer || failure) ? descriptions[0] : undefined;
  const counts = [...outcomes].map(([outcome, same]) => `${formatCount(same.length)} ${OUTCOME_LABELS[outcome]}`);
  const changed = hosts.filter((answers) => countAllChanges(answers) > 0).length;
  const unread = shared.reduce((sum, { answer }) => sum + (answer?.unreadFields ?? 0), 0);
  const remarks = [changed && `${formatCount(changed)} changed`, unread && describeUnread(unread)].filter(Boolean);
  return `${[`${counted(hosts.length, 'lookup')}: ${counts.join(', ')}`, ...remarks].join('. ')}.`;
}
