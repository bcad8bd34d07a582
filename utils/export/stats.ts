import { isoTime } from '../base/time';
import type { StoredStats } from '../evidence/stats/cache';
import { csvOf } from './csv';

/** The statistics as the view has them: `stats` holds only what fits the filter. */
interface ShownStats extends StoredStats {
  known: Set<string>;
  filter: { text?: string; port?: string };
  /** Why they could not be refreshed. */
  failure?: string;
}

export function statsToCsv({ stats, sample, known, range, filter, at, failure }: ShownStats): string {
  const { hosts, ...tallies } = stats;
  const span = 'days' in range ? [range.days, '', ''] : ['', range.start, range.end];
  const about = [...span, filter.text, filter.port, isoTime(at), failure];
  const rows = [
    ...hosts.map((host) => ['hosts', host, '', '', sample, known.has(host) ? 'known' : '']),
    ...Object.entries(tallies).flatMap(([list, all]) =>
      all.map(({ name, description, count }) => [list, name, description, count, sample, '']),
    ),
  ];
  const rowColumns = ['list', 'name', 'description', 'count', 'sample_data', 'status'];
  const aboutColumns = ['range_days', 'range_start', 'range_end', 'filter', 'port_filter', 'fetched_at', 'failure'];
  return csvOf(
    [...rowColumns, ...aboutColumns],
    rows.map((row) => [...row, ...about]),
  );
}

export function statsToJson({ stats, sample, known, range, filter, at, failure }: ShownStats): string {
  const contents = {
    format: 'spoor-statistics',
    version: 1,
    range,
    fetchedAt: isoTime(at),
    sample,
    ...stats,
    knownHosts: stats.hosts.filter((host) => known.has(host)),
    filter,
    failure,
  };
  return `${JSON.stringify(contents, null, 2)}\n`;
}
