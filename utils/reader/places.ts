// What a value's places in a document say about it.

import type { Part, Spot } from './part';

const NUMBERED = /^(.+ )(\d+)$/;

/** "line 4" and "line 9" give "line 4, 9". A number with a comma keeps its word, since it would read as two. */
function withoutRepeats(labels: string[]) {
  const shortened = labels.map((label, at) => {
    const [, lead, number] = NUMBERED.exec(label) ?? [];
    return lead && lead === NUMBERED.exec(labels[at - 1] ?? '')?.[1] ? number : label;
  });
  return shortened.join(', ');
}

/** "p. 2, 7, 9, …", or "From, Reply-To". It stops early, since a value can be on every line of a log. */
export function whereIn(parts: Part[], places: Spot[], most = 3): string {
  const labels: string[] = [];
  for (const { part, start } of places) {
    const label = parts[part]?.labelAt?.(start) ?? parts[part]?.label;
    if (!label || labels.includes(label)) continue;
    if (labels.length === most) return `${withoutRepeats(labels)}, …`;
    labels.push(label);
  }
  return withoutRepeats(labels);
}

/** A value starts unticked only if each of its places has a reason for that. */
export function whyUnticked(parts: Part[], places: Spot[]): string | undefined {
  const reasonAt = ({ part }: Spot) => parts[part]?.untickedAs;
  return places.every(reasonAt) ? places[0] && reasonAt(places[0]) : undefined;
}

/** The next or the previous of `stops`, which are in order, and round again. `from` need not be one of them. */
export function stopAfter<Stop extends Spot>(stops: Stop[], from: Spot | undefined, direction: 1 | -1) {
  const ordered = direction === 1 ? stops : stops.toReversed();
  if (!from) return ordered[0];
  const at = ordered.indexOf(from as Stop);
  const isBeyond = ({ part, start }: Spot) => (part - from.part || start - from.start) * direction > 0;
  return (at >= 0 ? ordered[at + 1] : ordered.find(isBeyond)) ?? ordered[0];
}
