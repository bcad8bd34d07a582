// Registries' answers and the bootstrap files. An answer belongs to the bootstrap's origin, so that sample data never
// mixes with real data.
import type { Indicator } from '../../indicators/indicator';
import type { SessionItem } from '../../platform/storage/session';
import { Store, transact, under } from '../../platform/storage/store';
import type { Service } from './bootstrap';
import { questionOn } from './question';
import type { Question, RegistryAnswer } from './registration';

export const ANSWERS_KEPT = { onDisk: 1000, inPrivateWindows: 100 };

interface StoredAnswer {
  origin: string;
  name: string;
  answer: RegistryAnswer;
}

interface StoredBootstrap {
  folder: string;
  at: number;
  services: Service[];
}

export interface RegistrationCache {
  answer(origin: string, name: string): Promise<RegistryAnswer | undefined>;
  saveAnswer(stored: StoredAnswer): Promise<void>;
  bootstrap(kind: Question['kind']): Promise<StoredBootstrap | undefined>;
  saveBootstrap(kind: Question['kind'], stored: StoredBootstrap): Promise<void>;
}

const answers = new Store<['registration', origin: string, name: string], StoredAnswer>('state');
const bootstraps = new Store<['rdap-bootstrap', kind: string], StoredBootstrap>('state');

const allAnswers = () => answers.getAll(under('registration'));

const putAll = (list: StoredAnswer[]) =>
  transact([answers], (transaction) =>
    Promise.all(list.map((each) => answers.put(['registration', each.origin, each.name], each, transaction))),
  );

const deleteAll = (list: StoredAnswer[]) =>
  transact([answers], (transaction) =>
    Promise.all(list.map(({ origin, name }) => answers.delete(['registration', origin, name], transaction))),
  );

const onDisk: RegistrationCache = {
  answer: async (origin, name) => (await answers.get(['registration', origin, name]))?.answer,
  async saveAnswer(stored) {
    await putAll([stored]);
    const latestFirst = (await allAnswers()).sort((a, b) => b.answer.at - a.answer.at);
    await deleteAll(latestFirst.slice(ANSWERS_KEPT.onDisk));
  },
  bootstrap: (kind) => bootstraps.get(['rdap-bootstrap', kind]),
  saveBootstrap: (kind, stored) => bootstraps.put(['rdap-bootstrap', kind], stored),
};

/** As much of a history as says where things may be kept. */
interface Keeper {
  isOnDisk: boolean;
  sessionItem<T>(name: string): SessionItem<T>;
}

/** Reads what is on disk too, but adds only to memory. */
function inMemory({ sessionItem }: Keeper): RegistrationCache {
  const recent = sessionItem<StoredAnswer[]>('registrations');
  const bootstrap = (kind: string) => sessionItem<StoredBootstrap>(`rdap-bootstrap ${kind}`);
  return {
    async answer(origin, name) {
      const found = (await recent.get())?.findLast((each) => each.origin === origin && each.name === name);
      return found?.answer ?? onDisk.answer(origin, name);
    },
    saveAnswer: async (stored) =>
      recent.set([...((await recent.get()) ?? []), stored].slice(-ANSWERS_KEPT.inPrivateWindows)),
    bootstrap: async (kind) => (await bootstrap(kind).get()) ?? onDisk.bootstrap(kind),
    saveBootstrap: (kind, stored) => bootstrap(kind).set(stored),
  };
}

export const cacheFor = (keeper: Keeper) => (keeper.isOnDisk ? onDisk : inMemory(keeper));

/** Removes from the disk each answer that is about none of these hosts. Gives the function that puts them back. */
export async function keepAnswersOn(loadHosts: () => Promise<Indicator[]>): Promise<() => Promise<unknown>> {
  const stored = await allAnswers();
  const wanted = new Set(stored.length ? (await loadHosts()).map((host) => questionOn(host)?.name) : []);
  const removed = stored.filter(({ name }) => !wanted.has(name));
  await deleteAll(removed);
  return () => putAll(removed);
}
