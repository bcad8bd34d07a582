// What an export of a case or a run holds: today's statuses and verdicts, beside the answers as they were kept.

import { fail } from '../base/failure';
import { groupBy } from '../base/maps';
import { inSlices } from '../base/slices';
import { joinParts, someOf } from '../base/wording';
import { joinedValues, withFirstKept } from '../cases/joined';
import { answersIn, loadSet, nameSet, type Row } from '../cases/rows';
import { loadStandings, privateListingTest } from '../cases/standings';
import type { Case, CaseValue, KeptListing } from '../cases/store';
import { type Finding, naming } from '../evidence/analysis/finding';
import { overlapsWithin, type Profile, profilesOf } from '../evidence/analysis/overlaps';
import { type Standings, sharingWithin } from '../evidence/analysis/sharers';
import { weighEvidence } from '../evidence/lookups/evidence';
import type { LookupHistory } from '../evidence/lookups/history';
import { isAlarming, isOwnVerdict } from '../formats/verdict';
import { canonicalHost } from '../indicators/canonical';
import { type Indicator, isAddress } from '../indicators/indicator';
import type { Assessment } from '../matching/assessment';
import { assessAll } from '../matching/candidates';
import { type Matcher, matching } from '../matching/matcher';
import { loadSaid } from '../matching/records/said';
import { sign, signed, signedText } from '../matching/records/statements';
import type { ValueRecord } from '../matching/records/store';
import { withholder } from '../platform/settings/never-send';
import type { Answer } from '../providers/answer';
import { readReply } from '../providers/replies';
import { joinEnrichments } from '../providers/sections/enrichment';
import { providerById } from '../providers/table';
import { describeFigures, isOutside, lastSeenIn } from '../providers/wording';
import { type Contents, checkExportSize, type Item, itemsOf, type Link, nameLister } from './dossier';
import { describeRecord } from './prose';

function listedThen(value: CaseValue, isHidden?: (listing: KeptListing) => boolean): string {
  if (value.isUnchecked) return 'Not checked';
  if (!value.listings.length && !value.unkeptListings) return 'Not listed';
  const listings = value.listings.filter((listing) => !isHidden?.(listing));
  const names = listings.map(nameLister);
  const ties = someOf(
    listings.flatMap(({ malware, actor }) => [malware, actor?.name]),
    10,
  );
  return joinParts(names.length ? `Listed by ${someOf(names)}` : 'Listed', ties);
}

/** A case keeps all its replies. One is held at a time, and reading the next gives the thread back. */
async function findingsOn(hosts: Indicator[], answers: Answer[], history: LookupHistory, standings: Standings) {
  const findings: Finding[] = [];
  const byHost = groupBy(
    answers.filter(({ traits }) => traits),
    ({ question }) => question.value,
  );
  for (const host of hosts) {
    const replies = await Promise.all(
      (byHost.get(host.value) ?? []).map(({ provider }) => history.reply(providerById(provider), host)),
    );
    const enrichment = joinEnrichments(replies.flatMap((reply) => (reply && readReply(reply).enrichment) || []));
    const value = { indicator: host, via: [], doubtful: false, ...(standings.get(host.value) as Assessment) };
    // Its own listings are in its row.
    findings.push(...naming(host, (await weighEvidence(value, [], enrichment)).findings));
  }
  return findings;
}

function linksAmong(rows: Row[], profiles: Profile[]): Link[] {
  const hosted = rows.flatMap(({ indicator: from, host: to }): Link[] =>
    from.type === 'url' && to ? [{ from, kind: 'hosted-on', to }] : [],
  );
  const resolved = profiles.flatMap(({ subject: from, traits }) =>
    (from.type === 'domain' ? traits.address : []).flatMap((address): Link[] => {
      const to = canonicalHost(address);
      return to && isAddress(to) ? [{ from, kind: 'resolves-to', to }] : [];
    }),
  );
  return [...hosted, ...resolved];
}

/** Those that were judged or noted themselves, as one can do in the graph. */
async function joinedRows(matcher: Matcher, values: Indicator[]) {
  const [assessed, records] = await Promise.all([
    assessAll(matcher, values),
    loadSaid(values.map(({ value }) => value)),
  ]);
  return assessed
    .filter(
      ({ verdict }, at) =>
        describeRecord(records[at] as ValueRecord) || (verdict && (isOwnVerdict(verdict) || isAlarming(verdict.kind))),
    )
    .map((row) => ({ ...row, isJoined: true, context: 'The host or an address of another value here' }));
}

async function itemsOfSet(rows: Row[]): Promise<Item[]> {
  const withFigures = rows.map((row) => {
    const figures =
      row.answers?.some((asked) => (asked.answer || asked.failure) && !isOutside(asked)) &&
      describeFigures(row.answers);
    return {
      ...row,
      context: figures ? `${row.host ? 'Its host: ' : ''}${figures}` : undefined,
      last: row.host ? undefined : lastSeenIn(row.answers),
    };
  });
  const isPrivate = await privateListingTest();
  return (await itemsOf(withFigures)).map((item, at) => {
    const kept = rows[at]?.inCase;
    if (!kept) return item;
    const inCase = { addedAt: kept.addedAt, foundIn: kept.foundIn, listedThen: listedThen(kept) };
    if (!kept.listings.some(isPrivate)) return { ...item, inCase };
    return {
      ...item,
      inCase,
      unnamed: { ...item.unnamed, inCase: { ...inCase, listedThen: listedThen(kept, isPrivate) } },
    };
  });
}

const aboutCase = ({ id, notes, createdAt, state }: Case, size: number, ownName: string): Contents['case'] => ({
  id,
  note: signedText(signed(notes, ownName), 'Another analyst'),
  createdAt,
  size,
  state: state?.isClosed ? 'closed' : 'open',
  ...(state?.isClosed && { closedAt: state.at, closedBy: sign(state, ownName).name || undefined }),
});

/** All of the history's set, or only the values in `ticked`, in their order. */
export const setContents = (history: LookupHistory, ticked?: Indicator[]) =>
  matching(async (matcher): Promise<Contents> => {
    const { rows: all, stored } = (await loadSet(matcher, history)) ?? fail('no-case');
    const byValue = new Map(all.map((row) => [row.indicator.value, row]));
    const chosen = new Set(ticked?.map(({ value }) => value) ?? byValue.keys());
    // A case's values stay in the order in which they were added, so that its exports can be compared.
    const rows = stored
      ? all.filter(({ indicator }) => chosen.has(indicator.value))
      : [...chosen].flatMap((value) => byValue.get(value) ?? []);
    checkExportSize(rows.length);
    // What was unticked must not come back as the address or the host of something else.
    const isUnticked = (value: string) => byValue.has(value) && !chosen.has(value);
    const answers = answersIn(rows);
    const profiles = profilesOf(answers).filter(({ subject }) => !isUnticked(subject.value));
    const hosts = profiles.map(({ subject }) => subject);
    const standings = await loadStandings(matcher, hosts);
    const withheld = withholder(matcher.settings);
    const overlaps = overlapsWithin(profiles).filter(({ kind, value }) => {
      const address = kind === 'address' && canonicalHost(value);
      return !isUnticked(value) && !(address && withheld(address));
    });
    const joined = await joinedRows(
      matcher,
      joinedValues(rows, await withFirstKept(answers, stored?.id)).filter(({ value }) => !isUnticked(value)),
    );
    const items = [...(await itemsOfSet(rows)), ...(await itemsOf(joined))];
    const listings = items.flatMap((item) => item.listings);
    return {
      title: nameSet({ rows, stored }),
      case: stored && aboutCase(stored, all.length, matcher.settings.analystName),
      items,
      standings,
      overlaps,
      findings: [
        ...(await inSlices(sharingWithin(overlaps, standings))),
        ...(stored ? await findingsOn(hosts, answers, history, standings) : []),
      ],
      links: linksAmong(rows, profiles).filter(({ to }) => !isUnticked(to.value)),
      changes: answers.reduce((sum, { changes = 0 }) => sum + changes, 0),
      sample: [stored, ...answers, ...listings.map(({ source }) => source)].some((each) => each?.sample),
    };
  });
