import { Database, SearchX } from 'lucide-preact';
import { useMemo, useState } from 'preact/hooks';
import { counted } from '@/utils/base/wording';
import { searchContents } from '@/utils/export/contents';
import { INDICATOR_TYPES, TYPE_LABELS } from '@/utils/indicators/indicator';
import { catalogueOf, type SourceQuery } from '@/utils/sources/search';
import { type AllResults, searchAll } from '@/utils/sources/search-all';
import { type List, listsIndicators, type Source } from '@/utils/sources/source';
import { anyOf, FilterBox, Input, Select } from '../../ui/fields';
import { Empty, FailureNotice, Loading, OptionsButton } from '../../ui/notice';
import { Section } from '../../ui/section';
import { useLoaded } from '../../ui/use-loaded';
import { ShortList, VirtualList } from '../../ui/virtual-list';
import { WAYS_TO_START } from '../../values/notices';
import { SelectionBar } from '../../values/selection/selection-bar';
import { useGo } from '../../workspace/navigation';
import { useMatching, useWorkspace } from '../../workspace/workspace';
import { FEED_ROW_HEIGHT, FeedRow } from './feed-row';
import { FeedStatus } from './feed-status';
import { ActorFacts, PublicationByline, PublicationLine, publicationTitle } from './publication-line';
import { useFeedTicks } from './use-feed-ticks';

interface Props {
  sources: Source[];
  /** The one source that the view is narrowed to, if any. */
  sourceId?: string;
  query: SourceQuery;
}

const cataloguesOf = (sources: Source[]) => Promise.all(sources.map(catalogueOf));

function Filters({ sources, query, onChange }: Props & { onChange: (change: SourceQuery) => void }) {
  async function load() {
    const publications = (await cataloguesOf(sources)).flatMap((catalogue) => catalogue.publications);
    return [...new Set(publications.flatMap(({ publisher }) => publisher ?? []))].sort();
  }
  const publishers = useLoaded(load, [sources]).value ?? [];
  return (
    <div class="fields">
      <Select
        label="Type"
        value={query.type ?? ''}
        onChange={(type) => onChange({ type })}
        choices={anyOf(INDICATOR_TYPES, (type) => TYPE_LABELS[type])}
      />
      <Select
        label="Publisher"
        value={query.publisher ?? ''}
        onChange={(publisher) => onChange({ publisher })}
        choices={anyOf(publishers)}
      />
      <Input label="From" type="date" value={query.from ?? ''} onChange={(from) => onChange({ from })} />
      <Input label="To" type="date" value={query.to ?? ''} onChange={(to) => onChange({ to })} />
    </div>
  );
}

/** The filters that are set, each with its name in the query and its label. */
function activeFilters({ type, publisher, from, to }: SourceQuery) {
  const labels = {
    type: type && `Type: ${TYPE_LABELS[type]}`,
    publisher: publisher && `Publisher: ${publisher}`,
    from: from && `From ${from}`,
    to: to && `To ${to}`,
  };
  return Object.entries(labels).flatMap(([name, label]) => (label ? [[name, label] as const] : []));
}

function ActorHeading({ sources, sourceId, query, results }: Props & { results?: AllResults }) {
  // Records may describe one actor more or less fully.
  const load = async () =>
    (await cataloguesOf(sources))
      .flatMap(({ actors }) => actors)
      .filter((actor) => actor?.name === query.actor)
      .sort((a, b) => JSON.stringify(b).length - JSON.stringify(a).length)[0];
  const actor = useLoaded(load, [sources, query.actor]).value;
  const publications = useMemo(() => results?.publications() ?? [], [results]);
  return (
    <>
      <h1>{query.actor}</h1>
      {actor && <ActorFacts actor={actor} />}
      <Section title="Publications">
        <ShortList label="Publications" items={publications} few={3}>
          {(publication) => (
            <div class="row">
              <PublicationLine publication={publication} sourceId={sourceId} />
            </div>
          )}
        </ShortList>
      </Section>
    </>
  );
}

function PublicationHeading({ sources, query }: Props) {
  const publication = useLoaded(
    async () => (await cataloguesOf(sources)).map(({ find }) => find(query.publication ?? '')).find(Boolean),
    [sources, query.publication],
  ).value;
  if (!publication) return null;
  return (
    <div class="stack tight">
      <h1>{publicationTitle(publication)}</h1>
      <PublicationByline publication={publication} />
      <p class="small">{publication.description}</p>
    </div>
  );
}

/** A search starts with its rows ticked, so a verdict on more than a few of them is asked for twice. */
const FEW_TO_JUDGE = 5;

function Browser({ sources, sourceId, query }: Props) {
  const go = useGo();
  const [results, setResults] = useState<AllResults>();
  const asked = JSON.stringify(query);
  const { isLoading, failure } = useLoaded((signal) => searchAll(sources, query, signal, setResults), [sources, asked]);
  const matcher = useMatching(async (opened) => opened, []).value;
  const search = `${sources.map(({ generation }) => generation.id)} ${asked}`;
  const ticks = useFeedTicks(search, isLoading || failure ? undefined : results);
  const contents = async () => searchContents(sources, query, results as AllResults, await ticks.rows());
  const change = (part: SourceQuery) => go({ view: 'feed', sourceId, query: { ...query, ...part } }, true);
  return (
    <>
      {query.actor && <ActorHeading sources={sources} sourceId={sourceId} query={query} results={results} />}
      {query.publication && <PublicationHeading sources={sources} query={query} />}
      <FilterBox
        label="Indicator, actor, malware, report"
        value={query.text ?? ''}
        onChange={(text) => change({ text })}
        active={activeFilters(query).map(([name, label]) => ({ label, onClear: () => change({ [name]: '' }) }))}
      >
        <Filters sources={sources} query={query} onChange={change} />
      </FilterBox>
      <FailureNotice failure={failure ?? ticks.failure} />
      <div class="tick-list">
        <div class="soft small">
          {isLoading ? (
            <Loading>Searching…</Loading>
          ) : (
            <p aria-live="polite">{counted(results?.count ?? 0, 'listing')}, newest first</p>
          )}
        </div>
        <SelectionBar selection={ticks.selection} contents={contents} confirmsOver={FEW_TO_JUDGE} />
        {results?.count ? (
          <VirtualList key={results.id} label="Listings" count={results.count} rowHeight={FEED_ROW_HEIGHT} fill>
            {(index) => (
              <FeedRow
                {...results.rowAt(index)}
                sourceId={sourceId}
                matcher={matcher}
                tickOf={(value) => ticks.tickOf(index, value)}
              />
            )}
          </VirtualList>
        ) : (
          !isLoading && (
            <Empty icon={SearchX} title="Nothing matches">
              Every word must match. Try a part of the value, fewer words or fewer filters.
            </Empty>
          )
        )}
      </div>
    </>
  );
}

/** A list that is switched off is searched only when it is chosen. */
const isSwitchedOff = (list: List) => !list.enabled && !list.failure && listsIndicators(list);

export function FeedView({ query = {}, sourceId }: { query?: SourceQuery; sourceId?: string }) {
  const go = useGo();
  const { sources: inUse, lists, usesFeed } = useWorkspace();
  const switchedOff = lists.filter(isSwitchedOff);
  const chosen = [...inUse, ...switchedOff].find(({ id }) => id === sourceId);
  const sources = useMemo(() => (chosen ? [chosen] : inUse), [chosen, inUse]);
  const isTop = !query.actor && !query.publication;
  return (
    <>
      {isTop && <h1 class="unseen">Feed</h1>}
      {isTop && usesFeed && <FeedStatus />}
      {isTop && (inUse.length > 1 || switchedOff.length > 0) && (
        <Select
          label="Source"
          value={chosen?.id ?? ''}
          onChange={(id) => go({ view: 'feed', sourceId: id || undefined, query }, true)}
          choices={[
            ['', 'All sources'],
            ...inUse.map(({ id, name }) => [id, name] as const),
            ...switchedOff.map(({ id, name }) => [id, `${name} (off)`] as const),
          ]}
        />
      )}
      {sources.length > 0 ? (
        <Browser
          key={sources.map(({ generation }) => generation.id).join()}
          sources={sources}
          sourceId={chosen?.id}
          query={query}
        />
      ) : (
        <Empty icon={Database} title="Nothing to search yet">
          <p>{WAYS_TO_START}</p>
          <OptionsButton section="start" />
        </Empty>
      )}
    </>
  );
}
