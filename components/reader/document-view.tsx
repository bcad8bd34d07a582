import { useSignal } from '@preact/signals';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { joinParts } from '@/utils/base/wording';
import type { Matcher } from '@/utils/matching/matcher';
import { openPanel } from '@/utils/platform/browser/platform';
import { matchFinds } from '@/utils/reader/matches';
import { whyUnticked } from '@/utils/reader/part';
import { type Reading, readParts } from '@/utils/reader/reading';
import { lookupRoute, type Route, steerPanel } from '@/utils/worker/panel/route';
import { useAction } from '../ui/use-loaded';
import { applyTickRule } from '../values/selection/ticks';
import { Navigation } from '../workspace/navigation';
import { useMatching, useSettings, useWorkspace } from '../workspace/workspace';
import type { OpenDocument } from './document/format';
import { Surface } from './document/surface';
import { FileIndicators } from './file-indicators';
import { FindBox, MatchStepper } from './find-box';
import { TopBar } from './top-bar';
import { useStepping } from './use-stepping';

/** What has been read so far. `progress` is in percent, and is a signal so that only its bar is drawn again. */
function useReading(opened: OpenDocument) {
  const [reading, setReading] = useState<Reading>({ parts: [], finds: [], ids: [], decodings: [] });
  const progress = useSignal(0);
  useEffect(() => {
    const closing = new AbortController();
    function onProgress(partsRead: number) {
      progress.value = Math.floor((100 * partsRead) / opened.partCount);
    }
    void readParts(opened.parts, { signal: closing.signal, onMore: setReading, onProgress }).then(setReading);
    return () => closing.abort();
  }, [opened]);
  return { reading, progress };
}

async function listFinds(matcher: Matcher, reading: Reading, { mail }: OpenDocument) {
  const found = await matchFinds(matcher, reading.finds, mail?.whyUnticked);
  await applyTickRule([...found.items, ...found.leftOut], matcher.settings.neverSend, ({ places }) =>
    mail ? undefined : whyUnticked(reading.parts, places),
  );
  return { ...reading, ...found };
}

interface Props {
  opened: OpenDocument;
  name: string;
  size: string;
  url?: string;
  onChoose: () => void;
}

export function DocumentView({ opened, name, size, url, onChoose }: Props) {
  const { windowId } = useWorkspace();
  const { neverSend } = useSettings();
  const pane = useRef<HTMLElement>(null);
  const [surface] = useState(() => new Surface());
  const { reading, progress } = useReading(opened);
  const { value: listed, failure } = useMatching(
    (matcher) => listFinds(matcher, reading, opened),
    [reading, neverSend],
  );
  const { run, failure: panelFailure } = useAction();
  const place = useMemo(() => ({ title: opened.mail?.mask(name) ?? name, url, mails: opened.mail?.mails }), [opened]);

  function go(route: Route) {
    // The document's own values are drawn without knowing their file.
    const placed = route.view === 'lookup' ? { ...route, place } : route;
    void run(() => Promise.all([openPanel(windowId), steerPanel(windowId, placed)]));
  }

  const known = listed?.known ?? [];
  const stepping = useStepping(surface, known, { place, windowId, onEnrich: (value) => go(lookupRoute(value)) });
  useLayoutEffect(() => surface.setMatches(listed?.matched ?? []), [listed]);
  // So that the keys scroll it at once.
  useLayoutEffect(() => pane.current?.querySelector<HTMLElement>('[tabindex="0"]')?.focus({ focusVisible: false }), []);
  // The list changes often, and the document need not be drawn again for that.
  const view = useMemo(() => <opened.View surface={surface} />, [opened]);

  return (
    <Navigation.Provider value={go}>
      <TopBar name={name} summary={joinParts(opened.summary, size)} onChoose={onChoose}>
        {opened.Controls && <opened.Controls surface={surface} />}
        <MatchStepper known={known} stepping={stepping} />
        <FindBox parts={reading.parts} isReading={!reading.isDone} surface={surface} onGo={stepping.goTo} />
      </TopBar>
      <main class="reader-main">
        <section ref={pane} class="reader-document" aria-label="Document">
          {view}
        </section>
        <FileIndicators
          opened={opened}
          place={place}
          listed={listed}
          progress={progress}
          failure={failure}
          panelFailure={panelFailure}
          stepping={stepping}
        />
      </main>
    </Navigation.Provider>
  );
}
