// What each format leaves out of the contents at hand, in words for the Export menu.

import { counted, someOf } from '../base/wording';
import { answersByHost } from '../cases/rows';
import { type Asked, outcomeOf } from '../providers/answer';
import { SECTIONS } from '../providers/sections/enrichment';
import { providerById } from '../providers/table';
import { type Contents, type Item, ownSectionsOf } from './dossier';
import { ROWS_PER_SECTION } from './markdown';
import { isInSiemList } from './siem';

type Omission = (contents: Contents) => string | false | undefined;

const some = (count: number, noun: string) => count > 0 && counted(count, noun);

const reportLinksOf = ({ listings }: Item) => [...new Set(listings.flatMap((each) => each.publication?.url ?? []))];

const allAsked = ({ items }: Contents) => [...answersByHost(items).values()].flat();
const countHostsThat = ({ items }: Contents, test: (answers: Asked[]) => boolean) =>
  [...answersByHost(items).values()].filter(test).length;

const OMISSIONS = {
  statuses: () => 'statuses',
  privateLists: ({ lacksPrivateLists }) => lacksPrivateLists && 'what private lists say',
  verdicts: ({ items }) => some(items.filter(({ verdict }) => verdict).length, 'verdict'),
  caseNote: (contents) => Boolean(contents.case?.note) && "the case's note",
  caseEntries: ({ items }) => items.some(({ inCase }) => inCase) && 'when and where values were found',
  links: ({ links = [] }) => some(links.length, 'relationship'),
  evidence: (contents) =>
    !contents.subject &&
    allAsked(contents).some(({ answer }) => answer?.counts && answer.hasData) &&
    "the results' details",
  marking: () => 'the marking',
  failures: (contents) =>
    some(allAsked(contents).filter((asked) => outcomeOf(asked) === 'failed').length, 'failed call'),
  unreached(contents) {
    const count = countHostsThat(contents, (answers) => answers.some(({ failure }) => failure?.kind === 'not-reached'));
    return count > 0 && `that the run did not reach ${counted(count, 'host')}`;
  },
  fetchTimes: (contents) => allAsked(contents).some(({ answer }) => answer) && 'fetch times',
  neighbours: ({ items }) =>
    some(items.filter((item) => !item.isJoined && !isInSiemList(item)).length, "neighbour's URL"),
  joined: ({ items }) => some(items.filter(({ isJoined }) => isJoined).length, 'judged or noted node'),
  listings: ({ items }) => items.some(({ listings }) => listings.length) && 'listings',
  context: ({ items }) => items.some(({ context }) => context) && 'context',
  notes: ({ notes }) => some(notes?.size ?? 0, 'note'),
  findings: ({ findings = [] }) => some(findings.length, 'finding'),
  overlaps: ({ overlaps = [] }) => some(overlaps.length, 'overlap'),
  page: ({ page }) => page && (page.url ? "the page's title and address" : "the file's name"),
  details: ({ enrichment }) => enrichment && "the result's details",
  changes: ({ changes = 0 }) => changes > 0 && `${counted(changes, 'change')} between lookups`,
  ownSections: ({ items }) => someOf(items.flatMap(ownSectionsOf).map(({ title }) => `${title.toLowerCase()} data`)),
  furtherFacts: (contents) =>
    someOf(
      allAsked(contents).map(({ provider, answer }) =>
        answer?.hasData ? providerById(provider).section?.notInCsv : undefined,
      ),
    ),
  raw: ({ raw }) => Boolean(raw) && 'the raw reply',
  olderRows({ enrichment }) {
    const counts = SECTIONS.map((name) => Math.max(0, (enrichment?.[name].length ?? 0) - ROWS_PER_SECTION));
    return some(
      counts.reduce((sum, count) => sum + count),
      'older row',
    );
  },
  reportLinks: ({ items }) => some(new Set(items.flatMap(reportLinksOf)).size, 'report link'),
  furtherReportLinks: ({ items }) =>
    items.some((item) => reportLinksOf(item).length > 1) && 'all but one report link of a value',
} satisfies Record<string, Omission>;

/** Gives a function that words those of `names` that the contents have. */
export const omitting =
  (...names: (keyof typeof OMISSIONS)[]) =>
  (contents: Contents): string[] =>
    names.flatMap((name) => OMISSIONS[name](contents) || []);
