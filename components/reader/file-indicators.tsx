import type { ReadonlySignal } from '@preact/signals';
import { useMemo } from 'preact/hooks';
import type { Failure } from '@/utils/base/failure';
import { entryOf } from '@/utils/base/maps';
import { fileContents } from '@/utils/export/contents';
import { referencesAmong } from '@/utils/indicators/references';
import type { PageItem } from '@/utils/page/items';
import type { Place } from '@/utils/platform/secrets/place';
import { type PartFind, whereIn } from '@/utils/reader/part';
import type { Reading } from '@/utils/reader/reading';
import { IndicatorList } from '../page/indicator-list';
import { FailureNotice, Notice } from '../ui/notice';
import { DecodedTexts } from '../values/decoded-texts';
import { NoSourcesNotice } from '../values/notices';
import { ReferenceList } from '../values/reference-list';
import type { OpenDocument } from './document/format';
import type { Stepping } from './use-stepping';

interface Props {
  opened: OpenDocument;
  place: Place & { title: string };
  /** What has been read, and also matched. */
  listed?: Reading & Record<'items' | 'leftOut', PageItem<PartFind>[]>;
  progress: ReadonlySignal<number>;
  /** Of matching. */
  failure?: Failure;
  panelFailure?: Failure;
  stepping: Stepping;
}

/** A cell of an export names more places than a row has room for. */
const PLACES_EXPORTED = 20;

const Progress = ({ percent }: { percent: ReadonlySignal<number> }) => (
  <label class="reader-progress line soft small">
    Reading…
    <progress max={100} value={percent.value} />
  </label>
);

export function FileIndicators({ opened, place, listed, progress, failure, panelFailure, stepping }: Props) {
  const { parts = [], items = [], leftOut = [], ids = [], decodings = [], isDone, gap } = listed ?? {};
  const isBusy = !isDone && !failure;
  const gaps = isDone ? [...new Set([...opened.gaps(), ...(gap ? [gap] : [])])] : [];
  const isWhole = Boolean(isDone) && !gaps.length && !listed?.failure && !decodings.some((each) => each.hasUnreadLayer);
  // A value can be 100,000 times on one line, and its row is drawn again as the list scrolls.
  const details = useMemo(() => new Map<object, string>(), [listed]);
  return (
    <section class="reader-list" aria-label="Indicators" aria-busy={isBusy}>
      {isBusy && <Progress percent={progress} />}
      <FailureNotice failure={failure ?? panelFailure} />
      <FailureNotice failure={listed?.failure} />
      {gaps.length > 0 && (
        <Notice tone="warning">
          {gaps.map((each) => (
            <p key={each}>{each}</p>
          ))}
        </Notice>
      )}
      <NoSourcesNotice />
      <ReferenceList references={referencesAmong(ids)} />
      <DecodedTexts decodings={decodings} />
      {(isDone || items.length > 0) && (
        <IndicatorList
          label="Indicators in this file"
          name={place.title}
          items={items}
          leftOut={leftOut}
          place={place}
          listsAllLinks
          current={stepping.currentRow.value}
          detailOf={({ places }) => entryOf(details, places, () => whereIn(parts, places))}
          contents={(ticked) =>
            fileContents({ name: place.title, isWhole, mail: opened.mail }, ticked, ({ places }) =>
              whereIn(parts, places, PLACES_EXPORTED),
            )
          }
          onReveal={stepping.visit}
          emptyTitle={isWhole ? 'No indicators in this file' : 'This file was not read in full'}
        />
      )}
    </section>
  );
}
