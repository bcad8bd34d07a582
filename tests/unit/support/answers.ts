// Asking providers and running sets as the views do, and reading what is then kept.
import { loadEvidence, openHistory } from '../../../utils/cases/evidence';
import { loadSet } from '../../../utils/cases/rows';
import { planRun, tallyRun } from '../../../utils/cases/runs/plan';
import { startRun } from '../../../utils/cases/runs/queue';
import { runOf } from '../../../utils/cases/runs/run';
import { caseStore, loadCaseAnswers, loadCaseValues } from '../../../utils/cases/store';
import { setContents } from '../../../utils/export/case';
import { matching } from '../../../utils/matching/matcher';
import { loadSettings } from '../../../utils/platform/settings/store';
import { database } from '../../../utils/platform/storage/database';
import { freshSince } from '../../../utils/providers/answer';
import { digest, keyOfAnswer } from '../../../utils/providers/replies';
import { cancelLookUp, lookUp } from '../../../utils/providers/runner';
import { loadReadyProviders, providerById } from '../../../utils/providers/table';

export const historyOf = (origin, more) => openHistory({ origin, isPrivateWindow: false, ...more });

export const caseHistory = (caseId) => historyOf('https://service.example', { caseId });

export async function requestFor(subject, since = freshSince(), provider = 'service') {
  return { provider, subject, since, address: providerById(provider).address(await loadSettings()) };
}

export const ask = async (history, ...about) => lookUp(history, await requestFor(...about));

export const cancel = async (history, subject, isShared = false) =>
  cancelLookUp(history, await requestFor(subject), isShared);

/** The service's reply, unless `more` names another provider. */
export const replyOf = (address, question, json, more) =>
  digest({ provider: 'service', question, address, at: Date.now(), sample: false, raw: JSON.stringify(json), ...more });

export const tasksFor = (subjects, provider = 'service') => subjects.map((subject) => ({ provider, subject }));

/** The run once the worker has let go of it. It takes `stubExclusiveLocks`. */
export const endedRun = (history) => navigator.locks.request(runOf(history).key, () => runOf(history).get());

export const rowsIn = async (history) => (await matching((matcher) => loadSet(matcher, history))).rows;

export async function planFor(rows, aim) {
  const settings = await loadSettings();
  return planRun(rows, settings, { aim, ready: await loadReadyProviders(settings), hasMutedHosts: false });
}

/** Enriches or refreshes a set. Gives the plan, how its hosts came out, and the run. */
export async function runSet(history, aim) {
  const plan = await planFor(await rowsIn(history), aim);
  await startRun(history, { tasks: plan.tasks, isRefresh: aim === 'refresh' });
  const run = await endedRun(history);
  return { ...plan, ...tallyRun(run, await rowsIn(history)), run };
}

export const caseContents = (caseId, ticked) => setContents(caseHistory(caseId), ticked);

export async function loadWholeCase(caseId) {
  const evidence = (await loadCaseAnswers(caseId)).map((answer) => loadEvidence(keyOfAnswer(caseId, answer)));
  return {
    ...(await caseStore.get(caseId)),
    values: await loadCaseValues(caseId),
    evidence: await Promise.all(evidence),
  };
}

/** A later test's server may be given the same port, and so the same history. */
export async function clearHistory(...others) {
  for (const store of ['lookups', 'answers', 'replies', 'state', ...others]) await (await database()).clear(store);
}
