import { createHash } from 'node:crypto';

/** A made-up hash that is the same for the same text. */
export const digest = (text: string, algorithm = 'sha256') => createHash(algorithm).update(text).digest('hex');

export const uuid = (text: string) => digest(text).replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-4$3-8$4-$5');

/** The same seed gives the same numbers. */
export function seeded(seed: string) {
  let draws = 0;
  const fraction = () => Number.parseInt(digest(`${seed} ${draws++}`).slice(0, 8), 16) / 2 ** 32;
  const between = (least: number, most: number) => least + Math.floor(fraction() * (most - least + 1));
  return {
    between,
    chance: (odds: number) => fraction() < odds,
    pick: <T>(items: readonly T[]) => items[between(0, items.length - 1)] as T,
    /** Favours the first items, as real counts do. */
    skewed: <T>(items: readonly T[]) => items[Math.floor(fraction() ** 2 * items.length)] as T,
  };
}

export type Random = ReturnType<typeof seeded>;
