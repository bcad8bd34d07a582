// Field schemas that forgive: a value of an unexpected type costs that field, never its row. Each such loss is counted.

import * as z from 'zod/mini';
import { isObject, tryJson } from '../base/json';
import { parseTime } from '../base/time';
import { noteUnread, type Unread, unknownName } from './unread';

/** Where losses are counted, and the field that is being read. Parsing never waits, so one at a time is enough. */
let counting: { unread: Unread; path: string[] } | undefined;

/** Runs `parse`, and gives with its result what the schemas could not read. `path` is where in a reply it starts. */
export function withUnread<T>(parse: () => T, ...path: string[]): { parsed: T; unread: Unread } {
  const outer = counting;
  const unread: Unread = {};
  counting = { unread, path };
  try {
    return { parsed: parse(), unread };
  } finally {
    counting = outer;
  }
}

/** A blank value is never counted as lost, whatever type was expected. */
export function isBlank(value: unknown) {
  if (typeof value === 'string') return !value.trim();
  return value == null || (typeof value === 'object' && Object.keys(value).length === 0);
}

/** Gives up on a value of the field that is being read, or of its member `inner`. */
function lose(value: unknown, ...inner: string[]): undefined {
  if (counting && !isBlank(value)) noteUnread(counting.unread, [...counting.path, ...inner].join('.'));
}

const lenient = <T>(read: (value: unknown) => T) => z.pipe(z.optional(z.unknown()), z.transform(read));

function readText(value: unknown) {
  if (typeof value === 'number') return String(value);
  return typeof value === 'string' ? value.trim() || undefined : lose(value);
}

function readInteger(value: unknown) {
  const written = readText(value);
  return Number.isSafeInteger(Number(written)) ? Number(written) : lose(written);
}

/** What services send for a time that they do not know. */
const NO_TIME = /^(?:0$|0000-00-00|0001-01-01|1970-01-01)/;

function readTime(value: unknown) {
  const written = readText(value) ?? '';
  return parseTime(written) ?? (NO_TIME.test(written) ? undefined : lose(written));
}

/** An array, however nested, a string that holds one, or a string of items with `separator` between them. */
function readTexts(value: unknown, separator?: string): string[] {
  const held = typeof value === 'string' && value.startsWith('[') ? tryJson(value) : value;
  const parts = separator && typeof value === 'string' ? value.split(separator) : [value];
  const items = Array.isArray(held) ? held.flat(4) : parts;
  return [...new Set(items.map(readText).filter((item) => item !== undefined))];
}

const FLAGS = new Map<unknown, boolean>(
  [true, false].flatMap((on) => [on, +on, `${on}`, `${+on}`].map((v) => [v, on] as const)),
);

export const text = lenient(readText);
export const integer = lenient(readInteger);
export const flag = lenient((value) => FLAGS.get(value) ?? lose(value));
export const time = lenient(readTime);
export const texts = lenient((value) => readTexts(value));
export const commaTexts = lenient((value) => readTexts(value, ','));
export const integers = lenient((value) => readTexts(value, ',').flatMap((item) => readInteger(item) ?? []));
export const hex = lenient((value) => readText(value)?.toLowerCase());

const fitting = <T>(schema: z.ZodMiniType<T>, value: unknown) => schema.safeParse(value).data ?? lose(value);

/** An object within a row, or nothing if it is no such object. */
export const nested = <T>(schema: z.ZodMiniType<T>) => lenient((value) => fitting(schema, value));

/** An array of rows, less those that are no row at all. */
export const rows = <T>(row: z.ZodMiniType<T>) =>
  lenient((value): NonNullable<T>[] =>
    Array.isArray(value) ? value.flatMap((item) => fitting(row, item) ?? []) : (lose(value) ?? []),
  );

type Shape = Record<string, [string, z.ZodMiniType]>;

/** Some members of a wire object under our own names: `{ ours: ['Theirs', schema] }`. The caller reads the rest. */
export function picked<Fields extends Shape>(shape: Fields) {
  const fields = Object.entries(shape);
  const schema = z.pipe(
    z.custom<Record<string, unknown>>(isObject),
    z.transform((wire) => {
      const ours: Record<string, unknown> = {};
      for (const [name, [wireName, field]] of fields) {
        counting?.path.push(wireName);
        ours[name] = field.parse(wire[wireName]);
        counting?.path.pop();
      }
      return ours as { [Name in keyof Fields]: z.infer<Fields[Name][1]> };
    }),
  );
  return Object.assign(schema, { wireNames: fields.map(([, [wireName]]) => wireName) });
}

/** A whole wire object, as in `picked`. Any other member counts as unread. */
export function renamed<Fields extends Shape>(shape: Fields) {
  const members = picked(shape);
  const known = new Set(members.wireNames);
  const counted = z.transform((wire: unknown) => {
    if (isObject(wire)) for (const name in wire) if (!known.has(name)) lose(wire[name], unknownName(name));
    return wire as Record<string, unknown>;
  });
  return Object.assign(z.pipe(counted, members), { wireNames: members.wireNames });
}
