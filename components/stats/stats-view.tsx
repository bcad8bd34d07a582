import { Download, X } from 'lucide-preact';
import { useMemo } from 'preact/hooks';
import { mapInBatches } from '@/utils/base/slices';
import { formatCount } from '@/utils/base/wording';
import type { Row } from '@/utils/cases/rows';
import type { StoredStats } from '@/utils/evidence/stats/cache';
import { itemsOf } from '@/utils/export/dossier';
import { statsToCsv, statsToJson } from '@/utils/export/stats';
import { canonical } from '@/utils/indicators/canonical';
import { filterText } from '@/utils/indicators/refang';
import type { Matcher } from '@/utils/matching/matcher';
import { portsOf } from '@/utils/providers/sections/observations';
import type { StatsRange, Tally } from '@/utils/service/stats';
import { Button, Chip, LinkButton, OutsideLink } from '../ui/buttons';
import { download } from '../ui/download';
import { FilterBox } from '../ui/fields';
import { Section } from '../ui/section';
import { useRemembered } from '../ui/view-memory';
import { ShortList } from '../ui/virtual-list';
import { ValueRow } from '../values/selection/rows';
import { SelectionBar } from '../values/selection/selection-bar';
import { useTicks } from '../values/selection/ticks';
import { StatusTag } from '../values/tags';
import { Value } from '../values/value';
import { useGo } from '../workspace/navigation';
import { useMatching, useWorkspace } from '../workspace/workspace';
import { Bar, CHARTS, type Chart, describeTally, largestFirst } from './bars';
import { DEFAULT_RANGE, StatsAge, StatsControls, useStats } from './stats-controls';

/** All hosts start ticked, so a verdict on more than these is asked for once more. */
const FEW_TO_JUDGE = 10;

const attackPage = (technique = '') =>
  /^t\d{4}(?:\.\d{3})?$/i.test(technique)
    ? `https://attack.mitre.org/techniques/${technique.toUpperCase().replace('.', '/')}/`
    : undefined;

/** By their text. A host that is no indicator has no row. */
async function rowsAmong(matcher: Matcher, hosts: string[]) {
  const rows = await mapInBatches(hosts, async (batch) => {
    const parsed = batch.flatMap((text) => [canonical(text) ?? []].flat().map((value) => ({ ...value, text })));
    const assessments = await matcher.assess(parsed);
    return parsed.map(({ text, ...value }, at) => [text, { ...value, ...assessments[at] } as Row] as const);
  });
  return new Map(rows);
}

function Hosts({ hosts, rowOf }: { hosts: string[]; rowOf?: Map<string, Row> }) {
  const rows = useMemo(
    () => [
      ...new Map(hosts.flatMap((text) => rowOf?.get(text) ?? []).map((row) => [row.indicator.value, row])).values(),
    ],
    [hosts, rowOf],
  );
  const ticks = useTicks('directories', rows);
  const contents = async () => ({ title: 'Open directories', items: await itemsOf(ticks.ticked) });
  return (
    <>
      {rows.length > 0 && <SelectionBar selection={ticks} contents={contents} confirmsOver={FEW_TO_JUDGE} />}
      <ShortList label="Hosts" items={hosts} few={8} rowHeight={34}>
        {(text) => {
          const row = rowOf?.get(text);
          const value = (
            <div class="line">
              <div class="grow">
                <Value text={text} />
              </div>
              {(row?.status === 'known' || row?.verdict) && <StatusTag of={row} />}
            </div>
          );
          return row ? (
            <ValueRow row={row} tick={ticks.tickOf(row)} value={value}>
              {false}
            </ValueRow>
          ) : (
            <div class="row">{value}</div>
          );
        }}
      </ShortList>
    </>
  );
}

function StatsLists({ stored, failure }: { stored: StoredStats; failure?: string }) {
  const { stats } = stored;
  const { hasSources } = useWorkspace();
  const [text, setText] = useRemembered('directories filter', '');
  const [port, setPort] = useRemembered<string | undefined>('directories port', undefined);
  const rowOf = useMatching((matcher) => rowsAmong(matcher, stats.hosts), [stats]).value;
  const known = new Set(stats.hosts.filter((url) => rowOf?.get(url)?.status === 'known'));
  const needle = filterText(text);
  const hosts = stats.hosts
    .filter((url) => url.toLowerCase().includes(needle) && (!port || String(portsOf({ url })[0]) === port))
    .sort((a, b) => Number(known.has(b)) - Number(known.has(a)));
  const narrowed = (chart: Chart) =>
    largestFirst(stats[chart].filter((tally) => describeTally(chart, tally).toLowerCase().includes(needle)));
  const lists = {
    hosts,
    ports: narrowed('ports'),
    tags: narrowed('tags'),
    techniques: narrowed('techniques'),
    repositories: narrowed('repositories'),
  };
  const filter = { text: needle ? text : undefined, port };
  const save = (extension: string, write: typeof statsToCsv) =>
    download('open directories', extension, write({ ...stored, stats: lists, known, filter, failure }));

  function filterBy(name?: string) {
    setPort(name);
    document.getElementById('hosts')?.scrollIntoView({ block: 'nearest' });
  }

  function label(chart: Chart, tally: Tally) {
    if (chart === 'ports')
      return (
        <LinkButton aria-label={`Hosts on port ${tally.name}`} onClick={() => filterBy(tally.name)}>
          {tally.name}
        </LinkButton>
      );
    return (
      <OutsideLink href={chart === 'techniques' ? attackPage(tally.name) : undefined}>
        {describeTally(chart, tally)}
      </OutsideLink>
    );
  }

  return (
    <>
      <FilterBox label="Search all five lists" value={text} onChange={setText} />
      <Section
        title="Hosts"
        id="hosts"
        aside={
          formatCount(hosts.length) +
          (hasSources ? `, ${formatCount(hosts.filter((url) => known.has(url)).length)} listed` : '')
        }
      >
        {port && (
          <div>
            <Chip pressed aria-label={`Stop filtering by port ${port}`} onClick={() => setPort(undefined)}>
              Port {port} <X size={12} />
            </Chip>
          </div>
        )}
        <Hosts hosts={hosts} rowOf={rowOf} />
      </Section>
      {(Object.keys(CHARTS) as Chart[]).map((chart) => (
        <Section key={chart} title={CHARTS[chart]} aside={formatCount(lists[chart].length)}>
          <ShortList label={CHARTS[chart]} items={lists[chart]} few={6} rowHeight={24}>
            {(tally) => (
              <Bar count={tally.count} largest={lists[chart][0]?.count} title={describeTally(chart, tally)}>
                {label(chart, tally)}
              </Bar>
            )}
          </ShortList>
        </Section>
      ))}
      <div class="line">
        <Button icon={Download} onClick={() => save('csv', statsToCsv)}>
          Export CSV
        </Button>
        <Button icon={Download} onClick={() => save('json', statsToJson)}>
          Export JSON
        </Button>
      </div>
    </>
  );
}

export function StatsView({ range = DEFAULT_RANGE }: { range?: StatsRange }) {
  const go = useGo();
  const state = useStats(range);
  return (
    <>
      <div class="line wrap">
        <h1 class="grow">Open directories</h1>
        <div class="soft small">
          <StatsAge stats={state} />
        </div>
      </div>
      <StatsControls range={range} onChange={(chosen) => go({ view: 'stats', range: chosen }, true)} stats={state} />
      {state.shown && <StatsLists stored={state.shown} failure={state.failure?.message} />}
    </>
  );
}
