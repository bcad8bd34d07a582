import { Braces } from 'lucide-preact';
import { useMemo } from 'preact/hooks';
import { inSlices } from '@/utils/base/slices';
import { whatHashIsOf } from '@/utils/cases/fingerprints/search';
import type { Finding } from '@/utils/evidence/analysis/findings';
import { NO_NARROWING, narrow } from '@/utils/evidence/analysis/narrowing';
import { readFingerprint } from '@/utils/indicators/fingerprint';
import { isHash } from '@/utils/indicators/indicator';
import type { Assessed } from '@/utils/matching/candidates';
import type { Place } from '@/utils/platform/secrets/place';
import { hasEvidence, whyEmpty } from '@/utils/providers/sections/emptiness';
import { SECTIONS } from '@/utils/providers/sections/enrichment';
import { countsOf } from '@/utils/providers/sections/observations';
import { IconButton } from '../ui/buttons';
import { Section } from '../ui/section';
import { useLoaded } from '../ui/use-loaded';
import { useRemembered } from '../ui/view-memory';
import { AddToCase } from '../values/add-to-case';
import { UnreadNotice } from '../values/unread-notice';
import { useWorkspace } from '../workspace/workspace';
import { DifferencesSection } from './differences';
import { FindingsList } from './findings-list';
import { HoldersSection } from './holders';
import { KeptInCase } from './kept-in-case';
import { Listings } from './listings';
import { LookupExport } from './lookup-export';
import { LookupHeader } from './lookup-header';
import { NarrowingBar } from './narrowing-bar';
import { NoteBox } from './note-box';
import { ObservationSection } from './observations';
import { OpenIn } from './open-in';
import { LookupOverlaps } from './overlaps';
import { ProviderSections } from './provider-sections';
import { RawReply } from './raw-reply';
import { goToSection } from './section-menu';
import { ServiceState } from './service-state';
import { TimelineSection } from './timeline';
import { useHolders } from './use-holders';
import { useLookup } from './use-lookup';
import { useOverlaps } from './use-overlaps';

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
  const { subject, result, enrichment, listings, parts } = lookup;
  const [narrowing, setNarrowing] = useRemembered('narrowing', NO_NARROWING);
  const [isRaw, setRaw] = useRemembered('raw', false);

  const compared = useOverlaps(lookup);
  const { findings, overlaps } = compared;
  const fingerprint = isHash(subject) ? readFingerprint(subject.value) : undefined;
  const holders = useHolders(fingerprint);
  const hashOf = fingerprint && whatHashIsOf(value, text, holders.overlaps);
  // No format has a type for a key's hash, or for a fingerprint of we know not what.
  const isExportable = hashOf !== 'other';
  const tagged = useMemo(
    () =>
      new Map(parts?.filter(({ status, verdict }) => status === 'known' || verdict).map((part) => [part.text, part])),
    [parts],
  );
  const narrowed = useLoaded(
    (signal) => enrichment && inSlices(narrow(enrichment, narrowing, Date.now()), signal),
    [enrichment, narrowing],
  ).value;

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
      {(findings.length > 0 || (hasEvidence(subject, enrichment) && parts && !compared.isComparing)) && (
        <Section title="Findings">
          {findings.length === 0 && (
            <p class="soft">Nothing stands out in what the service has seen. That does not make it safe.</p>
          )}
          <FindingsList findings={findings} onEvidence={showEvidence} />
        </Section>
      )}
      {fingerprint && <HoldersSection holders={holders} ticking={isExportable ? 'on-request' : 'always'} />}
      <ProviderSections lookup={lookup} />
      <div class="line wrap lookup-actions">
        <AddToCase gather={() => [value.indicator]} place={place} />
        {isExportable && <LookupExport value={value} lookup={lookup} compared={compared} holders={holders} />}
        {enrichment && (
          <IconButton icon={Braces} label="Raw JSON" aria-pressed={isRaw} onClick={() => setRaw(!isRaw)} />
        )}
      </div>
      {(hashOf ?? 'file') === 'file' && <OpenIn value={value} />}
      <NoteBox value={value} />
      {isRaw && result && <RawReply subject={subject} of={result} />}
      {listings && <Listings value={value} listings={listings} />}
      {result?.differences && <DifferencesSection differences={result.differences} at={result.at} />}
      {(enrichment || overlaps.length > 0) && <LookupOverlaps compared={compared} />}
      {enrichment && narrowed && (
        <>
          <NarrowingBar
            enrichment={enrichment}
            narrowing={narrowing}
            onChange={(change) => setNarrowing({ ...narrowing, ...change })}
          />
          <TimelineSection sections={narrowed} />
          {SECTIONS.map((section) => (
            <ObservationSection
              key={section}
              section={section}
              rows={narrowed[section]}
              total={countsOf(enrichment)[section]}
              otherwise={whyEmpty(enrichment, section)}
              tagged={tagged}
            />
          ))}
        </>
      )}
    </>
  );
}
