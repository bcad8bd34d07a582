import { isoDay } from '../base/time';
import { counted, joinParts, someOf } from '../base/wording';
import { VERDICT_LABELS, type Verdict, whereGiven, whoSaidWhat } from '../formats/verdict';
import { canonical } from '../indicators/canonical';
import { defang } from '../indicators/defang';
import type { Candidate } from '../indicators/find';
import { type Indicator, TYPE_LABELS } from '../indicators/indicator';
import { STATUS_LABELS } from '../matching/assessment';
import { type Assessed, assessCandidates } from '../matching/candidates';
import { listingsFor, type MatchedListing, publicationKeyOf, whyMatched } from '../matching/matched-listings';
import type { Matcher } from '../matching/matcher';
import { loadSaid } from '../matching/records/said';
import { signedText } from '../matching/records/statements';
import { keyOf, ownProbes } from '../sources/generations/keys';
import { isPrivateList, namesOf, type Source } from '../sources/source';
import { faintReading } from './faint';
import { type Painted, paintedAmong } from './paint';

type Tag = [text: string, tone?: 'known' | 'suspicious' | 'sample'];
type Row = [label: string, text: string];

export interface CardAnswers {
  /** Each provider's name and words, the gravest first, or else why there are none. */
  lines: [name: string, text: string, isTelling?: boolean][];
  /** A page can measure its card, so there they take the same room whether or not the value was looked up. */
  hasFixedRoom: boolean;
}

/** Ready to show, so that a page loads no wording or formatting of ours. */
export interface Card {
  /** For a screen reader. */
  title: string;
  tags: Tag[];
  value: string;
  defanged: string;
  answers?: CardAnswers;
  rows: Row[];
  /** The names of the "Open in" links. Their addresses stay in the worker. */
  links: string[];
  style: string;
}

interface CardFacts {
  indicator: Indicator;
  facts: Omit<Card, 'links' | 'style'>;
}

const LONGEST_ROW = 200;

function isThisPage({ publication }: MatchedListing, pageUrl: string) {
  const [published, page] = [publication?.url ?? '', pageUrl].map((url) => canonical(url.replace('://www.', '://')));
  return Boolean(
    published && page && [keyOf(page), ...ownProbes(page).map(({ key }) => key)].includes(keyOf(published)),
  );
}

/** The feed is drawn from articles, so a match on the article that listed it is no news by itself. */
function publicationCount(listings: MatchedListing[], pageUrl: string) {
  const publications = listings.filter(({ publication }) => publication);
  if (!publications.length) return '';
  const others = new Set(publications.filter((listing) => !isThisPage(listing, pageUrl)).map(publicationKeyOf)).size;
  if (!publications.some((listing) => isThisPage(listing, pageUrl))) return counted(others, 'report');
  return others ? `this report, also in ${counted(others, 'other')}` : 'only this report';
}

const shortened = ([label, text]: Row): Row => [
  label,
  text.length > LONGEST_ROW ? `${text.slice(0, LONGEST_ROW)}…` : text,
];

function buildFacts({ indicator, via }: Assessed, status: Tag[], sources: Source[], rows: Row[]): CardFacts {
  const [type, defanged] = [TYPE_LABELS[indicator.type], defang(indicator)];
  const tags: Tag[] = [...status, [type]];
  if (sources.some(({ sample }) => sample)) tags.push(['Sample data', 'sample']);
  const wrappers = via.map((href) => defang({ type: 'domain', value: new URL(href).hostname })).join(' → ');
  return {
    indicator,
    facts: {
      title: `Spoor: ${status.map(([text]) => `${text.toLowerCase()} `).join('')}${type}, ${defanged}`,
      tags,
      value: indicator.value,
      defanged,
      rows: [...rows, shortened(['Wrapped by', wrappers])].filter(([, text]) => text),
    },
  };
}

function listingRows(found: Indicator, listings: MatchedListing[], pageUrl: string): Row[] {
  const [closest] = listings;
  if (!closest) return [];
  const { title, publisher, date } = listings.find(({ publication }) => publication)?.publication ?? {};
  const details: Row[] = [
    ['Note', listings.find(({ source, note }) => source.kind === 'list' && note)?.note ?? ''],
    ['Malware', someOf(listings.map(({ malware }) => malware))],
    ['Actor', someOf(listings.map(({ actor }) => actor?.name))],
    ['Report', title ?? ''],
    ['Published', joinParts(publisher, date && isoDay(date))],
    ['Named in', publicationCount(listings, pageUrl)],
    ['Match', whyMatched(closest, found)],
  ];
  return [['Listed in', namesOf(listings.map(({ source }) => source))], ...details.map(shortened)];
}

async function verdictRows(verdict: Verdict, { value }: Indicator): Promise<Row[]> {
  const [given, own] = await loadSaid([verdict.value, value]);
  const rows: Row[] = [
    ['Verdict', joinParts(whoSaidWhat(verdict), verdict.at && isoDay(verdict.at), whereGiven(verdict))],
    ['Others say', someOf(verdict.dissent?.map((other) => whoSaidWhat(other)) ?? [])],
    ['Notes', signedText(given?.notes) || signedText(own?.notes)],
  ];
  return rows.map(shortened);
}

function chooseTags(isListed: boolean, verdict?: Verdict): Tag[] {
  if (verdict?.kind === 'malicious') return [[VERDICT_LABELS.malicious, 'known']];
  const tags: Tag[] = isListed ? [[STATUS_LABELS.known, 'known']] : [];
  return verdict ? [...tags, [VERDICT_LABELS.suspicious, 'suspicious']] : tags;
}

async function paintedFacts({ reading, hits, verdict }: Painted, pageUrl: string) {
  const listings = await listingsFor(hits);
  if (!listings.length && !verdict) return null;
  const { indicator } = reading;
  const rows = [
    ...(verdict ? await verdictRows(verdict, indicator) : []),
    ...listingRows(indicator, listings, pageUrl),
  ];
  const sources = listings.map(({ source }) => source);
  return buildFacts(reading, chooseTags(listings.length > 0, verdict), sources, rows);
}

/** If the page may not learn all that a status could depend on, no faint card gives one: "Not listed" might be untrue. */
function faintTags({ sources, hasVerdicts }: Matcher, { status, verdict }: Assessed, isTrusted: boolean): Tag[] {
  if (!isTrusted && (hasVerdicts || sources.some(isPrivateList))) return [['Status in the panel']];
  if (isTrusted && verdict) return [[VERDICT_LABELS[verdict.kind]]];
  return status === 'known' || (status === 'unlisted' && !sources.length) ? [] : [[STATUS_LABELS[status]]];
}

interface Surroundings {
  pageUrl: string;
  showsFaint: boolean;
  isTrusted?: boolean;
}

/** A faint mark's card differs by status only in a tag, which does not change its size. */
export async function cardFor(
  matcher: Matcher,
  candidate: Candidate,
  { pageUrl, showsFaint, isTrusted = false }: Surroundings,
): Promise<CardFacts | null> {
  const [readings = []] = await assessCandidates(matcher, [candidate]);
  const painted = paintedAmong(readings, isTrusted);
  if (painted) return paintedFacts(painted, pageUrl);
  const faint = showsFaint && faintReading(readings);
  return faint ? buildFacts(faint, faintTags(matcher, faint, isTrusted), matcher.sources, []) : null;
}
