// A document's rows, grouped by why they start ticked or not.

import { useMemo } from 'preact/hooks';
import { groupBy } from '@/utils/base/maps';
import { counted, formatCount } from '@/utils/base/wording';
import { GROUPS } from '@/utils/indicators/context/grounds';
import { STATUS_LABELS } from '@/utils/matching/assessment';
import { LinkButton } from '../../ui/buttons';
import { MUTED, OWN, type Tickable, useTickRule } from './ticks';

const { unlikely, ...LIKELY } = GROUPS;
const TITLES = [...Object.values(LIKELY), 'Your own', STATUS_LABELS.muted, unlikely];

/** The rows in their groups, and the heading that goes above a row, if one does. */
export function useGroups<Row extends Tickable>(rows: Row[]) {
  const rule = useTickRule();
  return useMemo(() => {
    function titleOf(row: Row) {
      const [reason, group = 'indicator'] = [rule(row), row.grounds?.group];
      if (group === 'unlikely') return unlikely;
      if (reason === MUTED) return group === 'reference' ? GROUPS.reference : STATUS_LABELS.muted;
      if (reason === OWN) return 'Your own';
      return GROUPS[group === 'indicator' && reason ? 'other' : group];
    }
    const groups = [...groupBy(rows, titleOf)].sort(([a], [b]) => TITLES.indexOf(a) - TITLES.indexOf(b));
    const needsHeadings = groups.some(([title]) => title !== GROUPS.indicator);
    const headings = new Map(
      groups.map(([title, same]) => [
        same[0],
        <h3 key={title} class="group-heading">
          {title} <span class="soft">{formatCount(same.length)}</span>
        </h3>,
      ]),
    );
    return { rows: groups.flatMap(([, same]) => same), headingOver: (row: Row) => needsHeadings && headings.get(row) };
  }, [rows, rule]);
}

interface Props {
  count: number;
  isShown: boolean;
  onToggle: (isShown: boolean) => void;
}

export function LeftOutLine({ count, isShown, onToggle }: Props) {
  if (!count) return null;
  return (
    <p class="left-out line soft small">
      <span class="grow">{counted(count, 'value')} left out as more likely a file, code or a version</span>
      <LinkButton aria-expanded={isShown} onClick={() => onToggle(!isShown)}>
        {isShown ? 'Hide' : 'Show'}
      </LinkButton>
    </p>
  );
}
