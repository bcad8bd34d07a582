import { formatCount, someOf } from '@/utils/base/wording';
import { defang } from '@/utils/indicators/defang';
import type { Preview } from '@/utils/sources/lists/preview';
import { REASONS } from '@/utils/sources/lists/reasons';
import { Checkbox } from '../../ui/fields';

interface Props {
  groups: Preview['groups'];
  /** The keys of the ticked ones. */
  ticked: string[];
  onChange: (ticked: string[]) => void;
  disabled?: boolean;
}

export function ListGroups({ groups, ticked, onChange, disabled }: Props) {
  return (
    <div class="stack tight">
      {groups.map(({ key, label, count, reason, listings }) => (
        <div key={key} class="list-group">
          <Checkbox
            value={ticked.includes(key)}
            disabled={disabled}
            onChange={(isOn) => onChange(isOn ? [...ticked, key] : ticked.filter((other) => other !== key))}
          >
            <span class="clip">{label}</span> <span class="soft">{formatCount(count)}</span>
          </Checkbox>
          {reason && <p class="soft small">{REASONS[reason]}</p>}
          <p class="mono soft small clip">{someOf(listings.map(({ indicator }) => defang(indicator)))}</p>
        </div>
      ))}
    </div>
  );
}
