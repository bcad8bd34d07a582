import { groupBy } from '../base/maps';
import { isoTime } from '../base/time';
import { formatCount, joinParts, someOf } from '../base/wording';
import type { Overlap } from '../evidence/analysis/overlaps';
import type { Standing } from '../evidence/analysis/sharers';
import { VERDICT_LABELS } from '../formats/verdict';
import { subjectOf } from '../indicators/canonical';
import { defang, defangValue } from '../indicators/defang';
import { TYPE_LABELS } from '../indicators/indicator';
import { rangesIn } from '../matching/matched-listings';
import { tlpLabel } from '../platform/settings/schema';
import { describeLine, isFound } from '../providers/lines';
import {
  type Enrichment,
  hasOutsideRows,
  type Observation,
  SECTION_LABELS,
  SECTIONS,
  SERVICE_SOURCE,
} from '../providers/sections/enrichment';
import { linesOf } from '../providers/sections/observations';
import { TRAIT_LABELS } from '../providers/sections/traits';
import { fetchedAtOf, linesOfAnswers, linesOfItem } from './answers';
import { certificateHashes } from './certificates';
import {
  actorsOf,
  type Dossier,
  describeLookup,
  type ExportedPage,
  type Item,
  leadingOutcomeOf,
  malwareOf,
  nameMail,
  noteOf,
  ownNoteOf,
  ownSectionsOf,
  placesOf,
  portsOf,
  publicationsOf,
  titleOf,
} from './dossier';
import { bullets, code, escaped, quoted, section, table, text, withDetails } from './markdown-text';
import { describeAsking, describeClosing, describeVerdict, partlyRead, partOfCase } from './prose';
import { writeTicket } from './ticket';

/** A ticket has no room for thousands of rows. JSON has them all. */
export const ROWS_PER_SECTION = 10;

const when = (time?: number) => (time ? isoTime(time) : '');

function answersOn(item: Item) {
  const [said, fetchedAt] = [linesOfAnswers(item), fetchedAtOf(linesOfItem(item))];
  const head = code(defang(item.indicator)) + (fetchedAt ? `, as of ${fetchedAt}` : '');
  return said.length > 0 ? withDetails(head, said.map(escaped)) : [];
}

function observations(enrichment: Enrichment) {
  const isMixed = hasOutsideRows(enrichment);
  return SECTIONS.filter((name) => enrichment[name].length).flatMap((name) => {
    const all: Observation[] = enrichment[name];
    const rows = all
      .slice(0, ROWS_PER_SECTION)
      .map((row) => [
        ...Object.values(linesOf(name, row)).map(text),
        when(row.first),
        when(row.last),
        isMixed ? escaped(row.source ?? SERVICE_SOURCE) : '',
      ]);
    const count = all.length > rows.length ? `latest ${rows.length} of ${formatCount(all.length)}` : all.length;
    return section(
      `${SECTION_LABELS[name]} (${count})`,
      table(['What', 'Detail', 'First seen', 'Last seen', 'Source'], rows),
    );
  });
}

function indicators(dossier: Dossier) {
  const { items, enrichment, notes } = dossier;
  const certificates = certificateHashes(dossier);
  // A lookup's other parts are in its sections.
  const shown = items.filter(
    ({ indicator, status, answers, verdict }, at) =>
      !enrichment || at === 0 || status === 'known' || answers || verdict || notes?.has(indicator.value),
  );
  const hasNoteSection = Boolean(ownNoteOf(dossier));
  const columns: Record<string, (item: Item) => string | false | undefined> = {
    Type: ({ indicator: { type, value } }) => (certificates.has(value) ? 'Certificate ' : '') + TYPE_LABELS[type],
    Status: ({ status }) => status,
    Answer: (item) => linesOfItem(item).filter(isFound).map(describeLine)[0],
    Verdict: (item) => describeVerdict(item, dossier),
    'Listed range': ({ listings }) => rangesIn(listings).map(defangValue).join(', '),
    Malware: malwareOf,
    Actor: actorsOf,
    'Named by': publicationsOf,
    Context: ({ context }) => context,
    // Beside others' answers, that the service was not asked is no news.
    Lookup: (item) => (!linesOfItem(item).length || leadingOutcomeOf(item)) && describeLookup(item),
    Port: portsOf,
    Description: ({ listings }) => joinParts(...new Set(listings.map(({ note }) => note))),
    Note: (item) => !(hasNoteSection && item === items[0]) && noteOf(item, dossier),
    'Found in': placesOf,
    Added: ({ inCase }) => when(inCase?.addedAt),
    'When added': ({ inCase }) => inCase?.listedThen,
  };
  const rows = shown.map((item) => [
    code(defang(item.indicator)),
    // A provider's line is defanged already, and keeps the dot in a family's name.
    ...Object.entries(columns).map(([name, cellOf]) => (name === 'Answer' ? escaped : text)(cellOf(item) || '')),
  ]);
  return rows.length ? table(['Indicator', ...Object.keys(columns)], rows) : '';
}

/** A report's description is too long to repeat in the row of each of its values. */
function reports({ items }: Dossier) {
  const lines = items
    .flatMap(({ listings }) => listings.flatMap(({ publication }) => publication ?? []))
    .filter(({ description }) => description)
    .map(({ title, publisher, description }) => `${title ?? publisher ?? 'Untitled'}: ${description}`);
  return bullets([...new Set(lines)].map(text));
}

function ownSections({ items }: Dossier) {
  const lines = items.flatMap((item) =>
    ownSectionsOf(item).map(({ title, text: said }) => ({
      title,
      line: `${code(defang(subjectOf(item)))} ${text(said)}`,
    })),
  );
  return [...groupBy(lines, ({ title }) => title)].flatMap(([title, own]) =>
    section(title, bullets([...new Set(own.map(({ line }) => line))])),
  );
}

/** A URL's host is plain from the URL, so only addresses are listed. */
function addresses({ links = [] }: Dossier) {
  const byName = groupBy(
    links.filter(({ kind }) => kind === 'resolves-to'),
    ({ from }) => defang(from),
  );
  return bullets(
    [...byName].map(([name, own]) => `${code(name)} resolved to ${own.map(({ to }) => code(defang(to))).join(', ')}`),
  );
}

/** Malicious stands for known, and Benign for muted. Suspicious changes no status, so it is said beside one. */
function remarkOn({ status, verdict, wasListed }: Standing) {
  if (verdict && verdict.kind !== 'suspicious') return VERDICT_LABELS[verdict.kind];
  return joinParts(wasListed ? 'listed earlier' : status, verdict && VERDICT_LABELS[verdict.kind]);
}

function describeOverlap({ kind, value, strength, hosts }: Overlap, { standings }: Dossier) {
  const shown = kind === 'address' ? defangValue(value) : value;
  const names = hosts.map((host) => {
    const standing = standings?.get(host.value);
    return standing ? `${defang(host)} (${remarkOn(standing)})` : defang(host);
  });
  return `${TRAIT_LABELS[kind]} ${shown} (${strength}): ${someOf(names, names.length)}`;
}

function pageLine(page: ExportedPage) {
  const { title, url, isWhole } = page;
  const address = url && code(defang({ type: 'url', value: url }));
  return `${url ? 'Page' : 'File'}: ${joinParts(title && text(title), address, !isWhole && partlyRead(page))}`;
}

/** One e-mail alone is the whole document. Otherwise each has a section. `rest` has the items that they do not tell of. */
function writeTickets(dossier: Dossier) {
  const { mails = [], items } = dossier;
  const isAlone = mails.length === 1 && !dossier.case;
  const tickets = mails.map((mail) => ({ mail, ...writeTicket(mail, dossier, isAlone ? 2 : 3) }));
  return {
    tickets: tickets.flatMap(({ mail, blocks }) => (isAlone ? blocks : [`## ${text(nameMail(mail))}`, ...blocks])),
    rest: { ...dossier, items: items.filter((item) => !tickets.some(({ told }) => told.has(item))) },
  };
}

export function toMarkdown(dossier: Dossier): string {
  const { findings = [], overlaps = [], enrichment, page, mails } = dossier;
  const { tickets, rest } = writeTickets(dossier);
  const isTicket = mails && !dossier.case;
  const marking = `${tlpLabel(dossier.tlp)} · ${isoTime(dossier.at)}`;
  const asking = [describeClosing(dossier), partOfCase(dossier), describeAsking(dossier)].flatMap((line) =>
    line ? text(line) : [],
  );
  const note = ownNoteOf(dossier) ?? '';
  const found = (isIndirect: boolean) =>
    bullets(
      findings
        .filter((finding) => finding.isIndirect === isIndirect)
        .map(({ text: line, at }) => `${text(line)} ${when(at)}`.trim()),
    );
  const blocks = [
    `# ${text(titleOf(dossier))}`,
    ...(isTicket ? [marking] : [`${marking} · ${text(dossier.coverage)}`, ...asking]),
    ...(page ? [pageLine(page)] : []),
    ...section('Note', note ? `> ${text(note)}` : quoted(dossier.case?.note ?? '')),
    ...tickets,
    ...section('Answers', bullets(rest.items.flatMap(answersOn))),
    ...section('Findings', found(false)),
    ...section('Findings on addresses it used', found(true)),
    ...(isTicket ? section('Other indicators', indicators(rest)) : section('Indicators', indicators(dossier))),
    ...ownSections(rest),
    ...section('Reports', reports(dossier)),
    ...section('Addresses', addresses(dossier)),
    ...section('Overlaps', bullets(overlaps.map((overlap) => text(describeOverlap(overlap, dossier))))),
    ...(enrichment ? observations(enrichment) : []),
    // At the top, this would read as if the message had been found clean.
    ...(isTicket ? section('What was checked', [text(dossier.coverage), ...asking].join('\n\n')) : []),
  ];
  return `${blocks.join('\n\n')}\n`;
}
