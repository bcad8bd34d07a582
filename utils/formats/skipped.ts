/** What a file held that could not be used: how many for each reason, with the first as an example. */
export type Skipped = Record<string, { count: number; example?: string }>;

export function noteSkipped(skipped: Skipped, reason: string, example?: string, count = 1) {
  skipped[reason] ??= { count: 0, example: example?.slice(0, 80) };
  skipped[reason].count += count;
}

export const countSkipped = (skipped: Skipped) => Object.values(skipped).reduce((sum, { count }) => sum + count, 0);
