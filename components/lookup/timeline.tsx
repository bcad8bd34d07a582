import { inSlices } from '@/utils/base/slices';
import { isoDay } from '@/utils/base/time';
import { type Sections, timelineOf } from '@/utils/evidence/analysis/narrowing';
import { Fold } from '../ui/section';
import { useLoaded } from '../ui/use-loaded';

const percent = (share: number) => `${share * 100}%`;

export function TimelineSection({ sections }: { sections: Sections }) {
  const timeline = useLoaded((signal) => inSlices(timelineOf(sections, Date.now()), signal), [sections]).value;
  if (!timeline) return null;
  const { start, end, lanes } = timeline;
  const today = percent(Math.min(1, (Date.now() - start) / (end - start)));
  return (
    <Fold title="Timeline" startsOpen={false} gist={`${isoDay(start)} to ${isoDay(end)}`}>
      <div class="small">
        {lanes.map(({ label, isValidity, first, last, bars }) => {
          const span = `${isValidity ? 'Certificates valid' : `${label} seen`} from ${isoDay(first)} to ${isoDay(last)}`;
          return (
            <div key={label} class="lane" role="img" aria-label={span} title={span}>
              <span class="soft clip">{label}</span>
              <div class={isValidity ? 'track validity' : 'track'} style={{ '--today': today }}>
                {bars.map(({ left, width }) => (
                  <i key={left} style={{ left: percent(left), width: percent(width) }} />
                ))}
              </div>
            </div>
          );
        })}
        <div class="lane soft">
          <span />
          <span class="axis">
            <span>{isoDay(start)}</span>
            <span>{isoDay(end)}</span>
          </span>
        </div>
      </div>
      <p class="soft small">The line is today.</p>
    </Fold>
  );
}
