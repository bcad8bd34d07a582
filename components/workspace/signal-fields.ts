import { signal } from '@preact/signals';
import { isSameJson } from '@/utils/base/json';

/**
 * An object each of whose fields is a signal underneath. A component that reads `fields.feed` while it renders is
 * rendered again when the feed changes, and not when another field does. `update` leaves a field alone if its new
 * value is the same as JSON, so a field is also safe to give to a hook as an input.
 */
export function signalFields<T extends object>(initial: T): { fields: Readonly<T>; update(next: T): void } {
  const signals = (Object.keys(initial) as (keyof T)[]).map((name) => [name, signal(initial[name])] as const);
  const fields = {} as T;
  for (const [name, field] of signals)
    Object.defineProperty(fields, name, { enumerable: true, get: () => field.value });
  return {
    fields,
    update(next) {
      for (const [name, field] of signals) if (!isSameJson(field.peek(), next[name])) field.value = next[name];
    },
  };
}
