import { useState } from 'preact/hooks';
import { counted } from '@/utils/base/wording';
import { LinkButton } from '../ui/buttons';
import { Section } from '../ui/section';
import { useGo } from '../workspace/navigation';
import { Bar, CHARTS, type Chart, describeTally, largestFirst } from './bars';
import { DEFAULT_RANGE, StatsAge, StatsControls, useStats } from './stats-controls';

const BARS = 5;

export function StatsSummary() {
  const go = useGo();
  const [range, setRange] = useState(DEFAULT_RANGE);
  const state = useStats(range);
  const stats = state.shown?.stats;
  return (
    <Section title="Open directories" aside={<StatsAge stats={state} />}>
      <StatsControls range={range} onChange={setRange} stats={state} />
      {stats && (
        <>
          <p class="line">
            <b class="grow">{counted(stats.hosts.length, 'host')}</b>
            <LinkButton onClick={() => go({ view: 'stats', range })}>See all in the panel</LinkButton>
          </p>
          <div class="charts">
            {(Object.keys(CHARTS) as Chart[]).map((chart) => {
              const top = largestFirst(stats[chart]).slice(0, BARS);
              return (
                <div key={chart}>
                  <h3 class="soft small">{CHARTS[chart]}</h3>
                  {top.map((tally) => (
                    <Bar
                      key={tally.name}
                      count={tally.count}
                      largest={top[0]?.count}
                      title={describeTally(chart, tally)}
                    />
                  ))}
                  {top.length === 0 && <p class="soft small">None in this period</p>}
                </div>
              );
            })}
          </div>
        </>
      )}
    </Section>
  );
}
