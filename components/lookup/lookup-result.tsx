import { Braces } from 'lucide-preact';
import { useMemo } from 'preact/hooks';
import { inSlices } from '@/utils/base/slices';
import { whatHashIsOf } from '@/utils/cases/fingerprints';
import { type Finding, isGrave } from '@/utils/evidence/analysis/finding';
import { isNarrowed, NO_NARROWING, narrow } from '@/utils/evidence/analysis/narrowing';
import type { Part } from '@/utils/evidence/analysis/parts';
import { isOwnVerdict } from '@/utils/formats/verdict';
import { readFingerprint } from '@/utils/indicators/fingerprint';
import { isHash } from '@/utils/indicators/indicator';
import type { Assessed } from '@/utils/matching/candidates';
import type { Place } from '@/utils/platform/secrets/place';
import { isTelling } from '@/utils/providers/lines';
import { hasEvidence, hasOutsideRows, sectionsToShow } from '@/utils/providers/sections/enrichment';
import { countsOf } from '@/utils/providers/sections/observations';
import { CopyButton, IconButton } from '../ui/buttons';
import { FailureNotice, Loading } from '../ui/notice';
import { goToSection, Section } from '../ui/section';
import { useLoaded } from '../ui/use-loaded';
import { useRemembered } from '../ui/view-memory';
import { VirtualList } from '../ui/virtual-list';
import { AddToCase } from '../values/add-to-case';
import { ValueNotes } from '../values/notes';
import { UnreadNotice } from '../values/notices';
import { useWorkspace } from '../workspace/workspace';
import { DifferencesSection } from './differences';
import { FindingsList } from './findings-list';
import { HoldersSection, useHolders } from './holders';
import { KeptInCase } from './kept-in-case';
import { Listings } from './listings';
import { hasRawReply, LookupExport, loadRawReplies } from './lookup-export';
import { LookupHeader, ServiceState } from './lookup-header';
import { NarrowingBar } from './narrowing-bar';
import { EmptySections, ObservationSection } from './observations';
import { FingerprintLinks, OpenIn } from './open-in';
import { LookupOverlaps, useOverlaps } from './overlaps';
import { ProviderSections } from './provider-sections';
import { TimelineSection } from './timeline';
import { type Lookup, useLookup } from './use-lookup';

/** Nothing in a window where a note could not be kept. */
function NoteBox({ value: { indicator, verdict } }: { value: Assessed }) {
  const placeholder = verdict && isOwnVerdict(verdict) ? 'Add a note: why this verdict?' : 'Add a note';
  return <ValueNotes value={indicator.value} label="Note" placeholder={placeholder} />;
}

/** Up to this many lines are laid out whole, so that they can be selected and found in the page. */
const SHORT = 2000;

function RawReplies({ parts }: { parts: Lookup['asked'] }) {
  const { history } = useWorkspace();
  const load = async () => {
    const replies = await loadRawReplies(parts, history.id);
    const [only, ...more] = replies;
    const json = more.length > 0 ? replies : (only?.raw ?? null);
    return { raw: JSON.stringify(json), lines: JSON.stringify(json, null, 2).split('\n') };
  };
  const { value, failure } = useLoaded(load, [parts.map(({ answer }) => answer?.at).join()]);
  if (!value) return failure ? <FailureNotice failure={failure} /> : <Loading>Loading…</Loading>;
  const { raw, lines } = value;
  return (
    <Section title="Raw JSON" aside={<CopyButton text={() => raw}>Copy</CopyButton>}>
      <div class="inset mono lines">
        {lines.length <= SHORT ? (
          lines.join('\n')
        ) : (
          <VirtualList label="Lines" count={lines.length} rowHeight={18} keepsPlace>
            {(index) => lines[index]}
          </VirtualList>
        )}
      </div>
    </Section>
  );
}

const jumpTo = (id: string) => goToSection(document.getElementById(id));

interface Props {
  value: Assessed;
  /** As the user wrote it. */
  text: string;
  since: number;
  /** The page that it was looked up from. */
  place?: Place;
}

export function LookupResult({ value, text, since, place }: Props) {
  const lookup = useLookup(value, since);
  const { caseId } = useWorkspace().history.id;
  const { subject, asked, lines, enrichment, listings, parts } = lookup;
  const withReplies = asked.filter(hasRawReply);
  const [narrowing, setNarrowing] = useRemembered('narrowing', NO_NARROWING);
  const [isRaw, setRaw] = useRemembered('raw', false);

  const compared = useOverlaps(lookup);
  const { findings, overlaps } = compared;
  const fingerprint = isHash(subject) ? readFingerprint(subject.value) : undefined;
  const holders = useHolders(fingerprint);
  const hashOf = fingerprint && whatHashIsOf(value, text, holders.overlaps);
  // No format has a type for a key's hash, or for a fingerprint of we know not what.
  const isExportable = hashOf !== 'other';
  const partsByText = useMemo(
    () => new Map<string | undefined, Part>(parts?.map((part) => [part.text, part])),
    [parts],
  );
  const isMixed = useMemo(() => Boolean(enrichment && hasOutsideRows(enrichment)), [enrichment]);
  const narrowed = useLoaded(
    (signal) => enrichment && inSlices(narrow(enrichment, narrowing, Date.now()), signal),
    [enrichment, narrowing],
  ).value;

  const [sections, counts] = enrichment ? [sectionsToShow(enrichment), countsOf(enrichment)] : [[]];
  // A hint, or what a neighbour may have done, opens its section on a click.
  const withFindings = new Set(findings.flatMap((each) => (isGrave(each) && !each.isIndirect ? each.evidence : [])));

  function showEvidence({ evidence, narrowTo = '' }: Finding) {
    setRaw(false);
    setNarrowing({ ...NO_NARROWING, text: narrowTo });
    // The sections above it change their height with the filter.
    setTimeout(() => jumpTo(evidence), 100);
  }

  return (
    <>
      <LookupHeader value={value} lookup={lookup} onChanges={() => jumpTo('changes')} />
      {caseId && <KeptInCase caseId={caseId} value={value} />}
      <ServiceState lookup={lookup} />
      <UnreadNotice unread={enrichment?.unread} />
      {(findings.length > 0 ||
        (hasEvidence(subject, enrichment) &&
          !lines.some((line) => line.provider.account && isTelling(line)) &&
          parts &&
          !compared.isComparing)) && (
        <Section title="Findings">
          {findings.length === 0 && (
            <p class="soft">Nothing stands out in what was seen of it. That does not make it safe.</p>
          )}
          <FindingsList findings={findings} onEvidence={showEvidence} />
        </Section>
      )}
      {fingerprint && (holders.overlaps.length > 0 || lines.length === 0) && (
        <HoldersSection holders={holders} ticking={isExportable ? 'on-request' : 'always'} />
      )}
      <div class="line wrap lookup-actions">
        <AddToCase gather={() => [value.indicator]} place={place} />
        {isExportable && <LookupExport value={value} lookup={lookup} compared={compared} holders={holders} />}
        {withReplies.length > 0 && (
          <IconButton icon={Braces} label="Raw JSON" aria-pressed={isRaw} onClick={() => setRaw(!isRaw)} />
        )}
      </div>
      {(hashOf ?? 'file') === 'file' ? (
        <OpenIn value={value} />
      ) : (
        <FingerprintLinks text={subject.value} kinds={[hashOf === 'other' ? 'ssh' : 'certificate']} />
      )}
      <NoteBox value={value} />
      <ProviderSections lookup={lookup} />
      {isRaw && withReplies.length > 0 && <RawReplies parts={withReplies} />}
      {listings && <Listings value={value} listings={listings} />}
      <DifferencesSection parts={asked} />
      {((enrichment && !isHash(subject)) || overlaps.length > 0) && <LookupOverlaps compared={compared} />}
      {enrichment && narrowed && counts && (
        <>
          <NarrowingBar
            enrichment={enrichment}
            narrowing={narrowing}
            onChange={(change) => setNarrowing({ ...narrowing, ...change })}
          />
          <TimelineSection sections={narrowed} />
          {sections
            .filter((section) => counts[section] > 0)
            .map((section) => (
              <ObservationSection
                key={section}
                section={section}
                rows={narrowed[section]}
                total={counts[section]}
                startsOpen={isNarrowed(narrowing) ? narrowed[section].length > 0 : withFindings.has(section)}
                parts={partsByText}
                isMixed={isMixed}
              />
            ))}
          <EmptySections enrichment={enrichment} sections={sections.filter((section) => counts[section] === 0)} />
        </>
      )}
    </>
  );
}
