import type { ComponentChildren } from 'preact';
import { formatCount, joinParts } from '@/utils/base/wording';
import type { Tally } from '@/utils/service/stats';

export const CHARTS = { ports: 'Ports', tags: 'File tags', techniques: 'Techniques', repositories: 'Repositories' };

export type Chart = keyof typeof CHARTS;

export const describeTally = (chart: Chart, { name = 'Unnamed', description }: Tally) =>
  joinParts(chart === 'techniques' ? name.toUpperCase() : name, description);

export const largestFirst = (tallies: Tally[]) => tallies.toSorted((a, b) => (b.count ?? 0) - (a.count ?? 0));

interface BarProps {
  count?: number;
  largest?: number;
  title: string;
  children?: ComponentChildren;
}

export function Bar({ count = 0, largest = 1, title, children }: BarProps) {
  return (
    <div class="bar line small" style={{ '--share': `${(100 * count) / (largest || 1)}%` }} title={title}>
      <span class="grow clip">{children ?? title}</span>
      <span class="count">{formatCount(count)}</span>
    </div>
  );
}
