// A lookup of registration data in the worker: the cache, then the registry. It needs no key.
import { attempt } from '../../base/attempt';
import { type Failure, fail, failure } from '../../base/failure';
import { SharedCalls } from '../../base/shared-calls';
import { isRecent } from '../../base/time';
import type { Indicator } from '../../indicators/indicator';
import { keptAlive } from '../../platform/browser/keep-alive';
import type { Settings } from '../../platform/settings/schema';
import { loadSettings, settingsForSending } from '../../platform/settings/store';
import { cacheFor } from '../../providers/rdap/cache';
import { askRegistry, findServer } from '../../providers/rdap/client';
import { questionOn, whyWithheld } from '../../providers/rdap/question';
import type { Question, Registration, RegistryAnswer } from '../../providers/rdap/registration';
import { caseHostStore, offerAnswer } from './case-evidence';
import { STORED_ONLY } from './freshness';
import type { LookupHistory } from './history';

export interface RegistrationRequest {
  host: Indicator;
  /** A stored answer from this time or later will do. */
  since: number;
  /** The bootstrap address in force when the user asked. Asking through one is not asking through the next. */
  folder: string;
}

const calls = new SharedCalls<RegistryAnswer>();

/** Why no registry may be asked. */
function obstacleTo({ host, folder }: RegistrationRequest, question: Question, settings: Settings) {
  if (!settings.rdap) return 'Registration lookups are off.';
  if (settings.rdapBootstrapAddress !== folder) return 'The RDAP bootstrap address changed.';
  return whyWithheld(host, question, settings);
}

async function refuseIfWithheld(request: RegistrationRequest, question: Question) {
  const obstacle = obstacleTo(request, question, await settingsForSending());
  if (obstacle) fail('withheld', obstacle);
}

async function fetchAnswer(history: LookupHistory, request: RegistrationRequest, question: Question) {
  const cache = cacheFor(history);
  await refuseIfWithheld(request, question);
  const server = await findServer(cache, request.folder, question);
  // The settings may have changed while the bootstrap file was on its way.
  await refuseIfWithheld(request, question);
  const answer = await askRegistry(server, question);
  // An answer that cannot be stored is still worth showing.
  await attempt(() => cache.saveAnswer({ origin: new URL(request.folder).origin, name: question.name, answer }));
  return answer;
}

function outcomeOf(answer?: RegistryAnswer, problem?: Failure): Registration['outcome'] {
  if (problem?.kind === 'no-rdap') return 'no-rdap';
  if (problem && problem.kind !== 'withheld') return 'failed';
  if (problem || !answer) return 'not-asked';
  return answer.record ? 'result' : 'no-record';
}

async function answerInCase({ id: { caseId, asFirstKept } }: LookupHistory, host: Indicator) {
  const kept = caseId ? await caseHostStore.get([caseId, host.value]) : undefined;
  return (asFirstKept ? kept?.firstAnswer : undefined) ?? kept?.answer;
}

export async function lookUpRegistration(history: LookupHistory, request: RegistrationRequest): Promise<Registration> {
  const { host, since, folder } = request;
  const question = questionOn(host) ?? fail('bad-input', 'Only a domain or an address has registration data.');
  const kept = await answerInCase(history, host);
  const obstacle = obstacleTo(request, question, await loadSettings());
  // Showing what a case keeps sends nothing, so no setting stands in its way.
  if (kept && (obstacle || since === STORED_ONLY)) return { ...question, outcome: outcomeOf(kept), answer: kept };
  if (obstacle) return { ...question, outcome: 'not-asked', failure: failure('withheld', obstacle) };
  const cached = await cacheFor(history).answer(new URL(folder).origin, question.name);
  const stored = cached && cached.at > (kept?.at ?? 0) ? cached : (kept ?? cached);
  const key = JSON.stringify([folder, history.isOnDisk, question.name]);
  const fetched = await attempt(() => {
    // A revisit starts no call, but waits for one that is under way.
    if (since === STORED_ONLY) return calls.join(key, false);
    if (stored && isRecent(stored.at, since)) return;
    return calls.joinOrStart(key, false, () => keptAlive(() => fetchAnswer(history, request, question)));
  });
  const answer = fetched.value ?? stored;
  if (answer && history.isOnDisk) await attempt(() => offerAnswer(host, answer, history.id.caseId));
  return { ...question, outcome: outcomeOf(answer, fetched.failure), answer, failure: fetched.failure };
}
