// Reading a row of any section.
import { canonical } from '../indicators/canonical';
import { defang, defangText } from '../indicators/defang';
import type { Observation, Section } from '../service/enrichment';
import { dotted } from '../wording';

/** A value from the service, defanged whatever it turns out to be. */
export function harmless(value: string): string {
  const parsed = /\s/.test(value) ? undefined : canonical(value);
  return parsed ? defang({ type: parsed.indicator.type, value }) : defangText(value);
}

function endpointOf({ ip, port }: Observation): string {
  if (!ip) return port === undefined ? '' : `port ${port}`;
  if (port === undefined) return harmless(ip);
  return `${harmless(ip)}${ip.includes(':') ? ' port ' : ':'}${port}`;
}

const list = (values: (string | number)[] = []) => values.join(', ');

/** For each section, what a row is and what else sets it apart. Two rows with the same two lines are the same thing. */
const LINES: Record<Section, (row: Observation) => [title: string | undefined, detail?: string]> = {
  addresses: (row) => [endpointOf(row)],
  certificates: (row) => [
    harmless(row.subject ?? row.names?.[0] ?? row.subjectOrganisation?.[0] ?? 'No subject'),
    dotted(row.issuer && harmless(row.issuer), row.sha256),
  ],
  malware: (row) => [
    row.name && harmless(row.name),
    dotted(...(row.details ?? []).filter(([, value]) => value !== row.name).map(([, value]) => harmless(value))),
  ],
  jarm: (row) => [endpointOf(row), row.jarm],
  protocols: (row) => [endpointOf(row), list(row.protocols)],
  http: (row) => [endpointOf(row), row.bodyHash],
  ssh: (row) => [endpointOf(row), list(row.keys)],
  directories: (row) => [row.url && harmless(row.url), endpointOf(row)],
  honeypot: (row) => [list(row.tags), dotted(row.ports?.length && `ports ${list(row.ports)}`, row.actor)],
  phishing: (row) => [row.url && harmless(row.url), dotted(row.title && defangText(row.title), list(row.signatures))],
};

export function linesOf(section: Section, row: Observation): { title: string; detail: string } {
  const [title, detail = ''] = LINES[section](row);
  return { title: title || 'Unnamed', detail };
}

/** The ports that a row is about, the one in its URL included. */
export function portsOf({ port, ports, url }: Observation): number[] {
  if (!url) return ports ?? (port === undefined ? [] : [port]);
  const [, secure, explicit] = /^http(s)?:\/\/[^/?#]*?(?::(\d+))?(?:[/?#]|$)/i.exec(url) ?? [];
  return [Number(explicit ?? (secure ? 443 : 80))];
}
