// What an export of a case holds: today's statuses and verdicts, beside the evidence as the case has kept it.

import { fail } from '../base/failure';
import { joinParts, someOf } from '../base/wording';
import { privateListingTest } from '../cases/private-lists';
import type { KeptListing } from '../cases/store';
import {
  type CaseValue,
  caseReplyStore,
  caseStore,
  hostsOf,
  loadCaseEntries,
  loadCaseHosts,
  loadCaseValues,
} from '../cases/store';
import { type Finding, naming } from '../evidence/analysis/findings';
import type { Standings } from '../evidence/analysis/sharers';
import type { CaseHost } from '../evidence/lookups/case-evidence';
import { type Entry, TRAITS_KEPT } from '../evidence/lookups/entry';
import { weighEvidence } from '../evidence/lookups/evidence';
import { canonicalHost, hostOf } from '../indicators/canonical';
import { type Indicator, isAddress } from '../indicators/indicator';
import { assessAll } from '../matching/assess-all';
import type { Assessment } from '../matching/assessment';
import { matching } from '../matching/matcher';
import { textOfNotes } from '../matching/records/statements';
import { questionOn } from '../providers/rdap/question';
import type { Registration } from '../providers/rdap/registration';
import type { Enrichment } from '../providers/sections/enrichment';
import { readEnrichment } from '../providers/service/enrichment-reply';
import { type Contents, checkExportSize, type Item, itemsOf, type Link } from './dossier';
import { lookupStateOf } from './lookup-state';
import { sharingAmong } from './sharing';

function listedThen(value: CaseValue, isHidden?: (listing: KeptListing) => boolean): string {
  if (value.isUnchecked) return 'Not checked';
  if (!value.listings.length && !value.unkeptListings) return 'Not listed';
  const listings = value.listings.filter((listing) => !isHidden?.(listing));
  const names = listings.map(({ publication, source }) => publication?.title ?? publication?.publisher ?? source.name);
  const ties = someOf(
    listings.flatMap(({ malware, actor }) => [malware, actor?.name]),
    10,
  );
  return joinParts(names.length ? `Listed by ${someOf(names)}` : 'Listed', ties);
}

function registrationOf({ host, answer }: CaseHost): Registration | undefined {
  const question = questionOn(host);
  return question && answer && { ...question, outcome: answer.record ? 'result' : 'no-record', answer };
}

function addressLinks(from: Indicator, enrichment?: Enrichment): Link[] {
  if (from.type !== 'domain') return [];
  return (enrichment?.addresses ?? []).slice(0, TRAITS_KEPT).flatMap(({ ip }) => {
    const to = canonicalHost(ip);
    return to && isAddress(to) ? [{ from, kind: 'resolves-to', to }] : [];
  });
}

/** One reply is held at a time, and reading the next gives the thread back. */
async function readEvidence(caseId: string, entries: Entry[], standings: Standings) {
  const lookups = new Map<string, Item['lookup']>();
  const findings: Finding[] = [];
  const links: Link[] = [];
  for (const { subject } of entries) {
    const reply = await caseReplyStore.get([caseId, subject.value]);
    if (!reply) continue;
    const enrichment = reply.raw === undefined ? undefined : readEnrichment(reply.raw);
    lookups.set(subject.value, lookupStateOf(subject, { at: reply.at, enrichment }));
    links.push(...addressLinks(subject, enrichment));
    // Its own listings are in its row.
    const weighed = await weighEvidence(
      { indicator: subject, via: [], doubtful: false, ...(standings.get(subject.value) as Assessment) },
      [],
      enrichment,
    );
    findings.push(...naming(subject, weighed.findings));
  }
  return { lookups, findings, links };
}

/** All of a case, or only the values in `ticked`. */
export async function caseContents(caseId: string, ticked?: Indicator[]): Promise<Contents> {
  const { name, notes, createdAt, sample } = (await caseStore.get(caseId)) ?? fail('no-case');
  const all = (await loadCaseValues(caseId)).sort((a, b) => a.addedAt - b.addedAt);
  const chosen = new Set((ticked ?? all.map(({ indicator }) => indicator)).map(({ value }) => value));
  const values = all.filter(({ indicator }) => chosen.has(indicator.value));
  checkExportSize(values.length);
  const indicators = values.map(({ indicator }) => indicator);
  // What was unticked must not come back as the address or the host of something else.
  const unticked = new Set(all.map(({ indicator }) => indicator.value).filter((value) => !chosen.has(value)));

  const stored = new Map((await loadCaseEntries(caseId)).map((entry) => [entry.subject.value, entry]));
  const hosts = [...hostsOf(values).keys()];
  const entries = hosts.flatMap((host) => (unticked.has(host) ? [] : (stored.get(host) ?? [])));
  const shared = await sharingAmong(entries, unticked);
  const { lookups, findings, links } = await readEvidence(caseId, entries, shared.standings);
  const urlLinks = indicators.flatMap((from): Link[] => {
    const to = from.type === 'url' && hostOf(from);
    return to ? [{ from, kind: 'hosted-on', to }] : [];
  });
  const registrations = new Map((await loadCaseHosts(caseId)).map((kept) => [kept.host.value, registrationOf(kept)]));

  const listed = await itemsOf(await matching((matcher) => assessAll(matcher, indicators)));
  const isPrivate = await privateListingTest();
  const items = values.map((value, at): Item => {
    const item = listed[at] as Item;
    const inCase = { addedAt: value.addedAt, foundIn: value.foundIn, listedThen: listedThen(value) };
    const unnamed = value.listings.some(isPrivate) && {
      inCase: { ...inCase, listedThen: listedThen(value, isPrivate) },
    };
    const host = hostOf(value.indicator)?.value ?? '';
    return {
      ...item,
      lookup: lookups.get(host),
      registration: registrations.get(host),
      inCase,
      ...(unnamed && { unnamed: { ...item.unnamed, ...unnamed } }),
    };
  });
  return {
    title: name,
    case: { id: caseId, note: textOfNotes(notes), createdAt, size: all.length },
    items,
    ...shared,
    findings: [...shared.findings, ...findings],
    links: [...urlLinks, ...links].filter(({ to }) => !unticked.has(to.value)),
    sample: sample || items.some(({ listings }) => listings.some(({ source }) => source.sample)),
  };
}
