// The people and organisations in a registry's reply, whose details are jCards (RFC 7095).
import { isObject } from '../../base/json';

export interface Entity {
  roles: string[];
  handle?: string;
  name?: string;
  kind?: string;
  mailboxes: string[];
  phones: string[];
}

/** An abuse contact is usually within the registrar or the holder, on the second level. */
const DEEPEST = 4;

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

const textsIn = (value: unknown) =>
  [value].flat().flatMap((item) => (typeof item === 'string' && item.trim() ? [item.trim()] : []));

const isFax = (parameters: unknown) => isObject(parameters) && textsIn(parameters.type).join() === 'fax';

function entityOf({ roles, handle, vcardArray }: Record<string, unknown>): Entity {
  // ["vcard", [["email", {}, "text", "abuse@example.com"], …]]
  const properties = listOf(listOf(vcardArray)[1]).map(listOf);
  const valuesOf = (wanted: string) =>
    properties.flatMap(([name, parameters, , value]) => (name === wanted && !isFax(parameters) ? textsIn(value) : []));
  return {
    roles: textsIn(roles).map((role) => role.toLowerCase()),
    handle: textsIn(handle)[0],
    name: valuesOf('fn')[0] ?? valuesOf('org')[0],
    kind: valuesOf('kind')[0],
    mailboxes: valuesOf('email').map((mailbox) => mailbox.replace(/^mailto:/i, '')),
    phones: valuesOf('tel').map((phone) => phone.replace(/^tel:/i, '')),
  };
}

/** Each entity of an object, followed by those within it. */
export function entitiesIn(object: unknown, depth = 1): Entity[] {
  if (!isObject(object) || depth > DEEPEST) return [];
  return listOf(object.entities)
    .filter(isObject)
    .flatMap((entity) => [entityOf(entity), ...entitiesIn(entity, depth + 1)]);
}
