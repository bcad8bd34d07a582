// Asking the registry of a domain or an address (RFC 9082).
import { attempt, Failed } from '../../base/attempt';
import { DAY, isRecent } from '../../base/time';
import { fetchBootstrap, serverFor, withUnlisted } from './bootstrap';
import type { RegistrationCache } from './cache';
import { fetchJson } from './fetch-json';
import { readRecord } from './read-record';
import type { Question, RegistryAnswer } from './registration';

const BOOTSTRAP_LIFETIME = DAY;

/** Servers seldom move, so an old file will do if a new one cannot be had. */
async function loadBootstrap(cache: RegistrationCache, folder: string, kind: Question['kind']) {
  const stored = await cache.bootstrap(kind);
  const old = stored?.folder === folder ? stored : undefined;
  if (old && isRecent(old.at, Date.now() - BOOTSTRAP_LIFETIME)) return old.services;
  const { value: services, failure } = await attempt(() => fetchBootstrap(folder, kind));
  if (failure && old) return old.services;
  if (failure) throw new Failed(failure);
  await attempt(() => cache.saveBootstrap(kind, { folder, at: Date.now(), services }));
  return services;
}

export const findServer = async (cache: RegistrationCache, folder: string, question: Question) =>
  serverFor(withUnlisted(await loadBootstrap(cache, folder, question.kind), folder), question);

/** No link in the reply is followed, so only the registry learns of the lookup, and not the registrar. */
export async function askRegistry(base: string, question: Question): Promise<RegistryAnswer> {
  const server = new URL(base).host;
  const who = `The registry at ${server}`;
  const url = `${base}${question.kind === 'domain' ? 'domain' : 'ip'}/${question.name}`;
  const { json, sample } = await fetchJson(url, 'application/rdap+json', who);
  return { at: Date.now(), server, sample, record: json === undefined ? undefined : readRecord(json, question, who) };
}
