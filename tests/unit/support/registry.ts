// A bootstrap and a registry on loopback, and replies in the shapes that registries use.

import { DAY } from '../../../utils/base/time';
import { openHistory } from '../../../utils/cases/evidence';
import { canonicalHost } from '../../../utils/indicators/canonical';
import { changeSettings } from '../../../utils/platform/settings/store';
import { rdap } from '../../../utils/providers/rdap';
import { ask, clearHistory } from './answers';
import { serve, stubRequestRules } from './network';

export const hostOf = (value) => canonicalHost(value) ?? { type: 'domain', value };

export const entity = (roles, properties, more) => ({
  objectClassName: 'entity',
  roles,
  vcardArray: ['vcard', [['version', {}, 'text', '4.0'], ...properties]],
  ...more,
});

export const domainReply = (name, days = 3) => ({
  objectClassName: 'domain',
  ldhName: name.toUpperCase(),
  events: [{ eventAction: 'registration', eventDate: new Date(Date.now() - days * DAY).toISOString() }],
  entities: [entity(['registrar'], [['fn', {}, 'text', 'Names Ltd']])],
});

export const send = (response, body, status = 200, headers = {}) =>
  response.writeHead(status, headers).end(typeof body === 'string' ? body : JSON.stringify(body));

const usualReply = (response, name) =>
  send(response, /[a-z]$/.test(name) ? domainReply(name) : { objectClassName: 'ip network', name: 'NET' });

/** Turns RDAP on, with no key. `answers` has a function by name, and `services` gives the bootstrap's. */
export async function startRegistry({ answers = {}, services, isPrivateWindow = false, settings } = {}) {
  stubRequestRules();
  await clearHistory('user');
  const registry = await serve((response, { path }) => {
    const name = path.split('/').at(-1);
    (answers[name] ?? usualReply)(response, name);
  });
  const bootstrap = await serve((response, { path }) => {
    const usual = [[['example', 'com', 'io', 'uk', '192.0.2.0/24', '2001:db8::/32'], [`${registry.url}/`]]];
    (answers[path.slice(1)] ?? (() => send(response, { services: services?.(registry.url) ?? usual })))(response);
  });
  const folder = `${bootstrap.url}/`;
  await changeSettings(() => ({
    rdap: true,
    rdapBootstrapAddress: folder,
    serviceAddress: bootstrap.url,
    ...settings,
  }));
  const history = openHistory({ origin: settings?.serviceAddress ?? bootstrap.url, isPrivateWindow });
  return {
    history,
    bootstrap,
    registry,
    asked: () => registry.requests.map(({ path }) => path),
    /** With the outcome and the relation that exports give it. */
    async lookUp(value, since) {
      const { result: answer, failure } = await ask(history, hostOf(value), since, 'rdap');
      return { ...rdap.exported({ answer, failure }, hostOf(value)).json.registration, answer, failure };
    },
  };
}
