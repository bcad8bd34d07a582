import { keyOf, ownProbes } from '../feed/keys';
import type { Matcher } from '../feed/matcher';
import { reportOf, type Sighting, sightingsOf, whyMatched } from '../feed/sightings';
import { canonical } from '../indicators/canonical';
import { defang } from '../indicators/defang';
import type { Candidate } from '../indicators/find';
import { TYPE_LABELS } from '../indicators/indicator';
import { isoDay } from '../time';
import { counted, dotted, someOf } from '../wording';
import { assessCandidates, paintableHits } from './verdicts';

/** Ready to show, so that a page loads no wording or formatting of ours. */
export interface Card {
  type: string;
  value: string;
  defanged: string;
  sample: boolean;
  rows: [label: string, text: string][];
}

function isOnPage({ publication }: Sighting, pageUrl: string) {
  const [report, page] = [publication?.url ?? '', pageUrl].map((url) => canonical(url.replace('://www.', '://')));
  return Boolean(report && page && [keyOf(page), ...ownProbes(page).map(({ key }) => key)].includes(keyOf(report)));
}

/** The feed is drawn from articles, so a match on the article that listed it is no news by itself. */
function reportCount(sightings: Sighting[], pageUrl: string) {
  const reports = sightings.filter(({ publication }) => publication);
  if (!reports.length) return '';
  const others = new Set(reports.filter((sighting) => !isOnPage(sighting, pageUrl)).map(reportOf)).size;
  if (!reports.some((sighting) => isOnPage(sighting, pageUrl))) return counted(others, 'report');
  return others ? `this report, also in ${counted(others, 'other')}` : 'only this report';
}

export async function cardFor(matcher: Matcher, candidate: Candidate, pageUrl: string): Promise<Card | null> {
  const [readings = []] = await assessCandidates(matcher, [candidate]);
  const reading = readings.find((each) => paintableHits(each).length);
  const sightings = await sightingsOf(reading ? paintableHits(reading) : []);
  const [closest] = sightings;
  if (!reading || !closest) return null;
  const { title, publisher, date } = sightings.find(({ publication }) => publication)?.publication ?? {};
  const rows: Card['rows'] = [
    ['Malware', someOf(sightings.map(({ malware }) => malware))],
    ['Actor', someOf(sightings.map(({ actor }) => actor?.name))],
    ['Report', title ?? ''],
    ['Published', dotted(publisher, date && isoDay(date))],
    ['Named in', reportCount(sightings, pageUrl)],
    ['Your list', someOf(sightings.map(({ source }) => (source.kind === 'list' ? source.name : undefined)))],
    ['Note', sightings.find(({ source, note }) => source.kind === 'list' && note)?.note ?? ''],
    ['Match', whyMatched(closest)],
    ['Wrapped by', reading.via.map((href) => defang({ type: 'domain', value: new URL(href).hostname })).join(' → ')],
  ];
  return {
    type: TYPE_LABELS[reading.indicator.type],
    value: reading.indicator.value,
    defanged: defang(reading.indicator),
    sample: sightings.some(({ source }) => source.kind === 'feed' && source.sample),
    rows: rows
      .filter(([, text]) => text)
      .map(([label, text]) => [label, text.length > 200 ? `${text.slice(0, 200)}…` : text]),
  };
}
