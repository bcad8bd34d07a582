// A sample text in the options. No content script runs there, so it is matched and painted as the reader's text is.

import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { defang } from '@/utils/indicators/defang';
import { assessAll } from '@/utils/matching/candidates';
import type { Matcher } from '@/utils/matching/matcher';
import { openPanel } from '@/utils/platform/browser/platform';
import { matchFinds } from '@/utils/reader/matches';
import { findsIn } from '@/utils/reader/part';
import { SAMPLE_DOMAIN, SAMPLE_URL } from '@/utils/sources/sample';
import { readerOf } from '@/utils/sources/store';
import { lookupRoute, steerPanel } from '@/utils/worker/panel/route';
import { Surface } from '../reader/document/surface';
import { useStepping } from '../reader/use-stepping';
import { FailureNotice } from '../ui/notice';
import { Section } from '../ui/section';
import { useMatching, useWorkspace } from '../workspace/workspace';
import '@/utils/page/scanner/paint.css';

const INVENTED = `The mail led to ${defang(SAMPLE_DOMAIN)}, which offered ${defang(SAMPLE_URL)} as a download. The file then called updates[.]example[.]test, which no list has.`;

const ROWS_TRIED = 20;

/** A sentence with a value that one of the user's sources really lists, if they have any. */
async function sentenceOnSource(matcher: Matcher) {
  for (const source of matcher.sources) {
    const rows = Array.from({ length: Math.min(ROWS_TRIED, source.generation.rows) }, (_, row) => row);
    const indicators = (await readerOf(source).listings(rows)).map(({ indicator }) => indicator);
    const listed = (await assessAll(matcher, indicators)).find(({ status }) => status === 'known');
    if (listed) return `\n\nThose are invented. ${defang(listed.indicator)} is from your own sources.`;
  }
  return '';
}

async function loadSample(matcher: Matcher) {
  const text = INVENTED + (await sentenceOnSource(matcher));
  return { text, ...(await matchFinds(matcher, findsIn({ text }, 0))) };
}

export function TryIt() {
  const { windowId } = useWorkspace();
  const paragraph = useRef<HTMLParagraphElement>(null);
  const [surface] = useState(() => new Surface());
  const { value: sample, failure } = useMatching(loadSample, []);
  const onEnrich = (value: string) => void Promise.all([openPanel(windowId), steerPanel(windowId, lookupRoute(value))]);
  useStepping(surface, sample?.known ?? [], { place: {}, windowId, onEnrich });
  useLayoutEffect(() => {
    const node = paragraph.current?.firstChild;
    if (!sample || !(node instanceof Text)) return;
    surface.setMatches(sample.matched);
    return surface.draw(0, [{ node, start: 0 }]);
  }, [sample]);
  return (
    <Section title="Try it" id="try">
      <p class="soft">
        This is how a page will look. Rest the pointer on a highlight, or right-click any value and choose{' '}
        <b>Spoor › Enrich with Spoor</b>. Pin Spoor from the browser's extensions menu, and its icon counts the matches
        on each web page.
      </p>
      <p ref={paragraph} class="box sample-text lines">
        {sample?.text ?? INVENTED}
      </p>
      <FailureNotice failure={failure} />
    </Section>
  );
}
