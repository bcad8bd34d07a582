import { Braces } from 'lucide-preact';
import { useMemo, useState } from 'preact/hooks';
import { lookupItems } from '@/utils/export/contents';
import type { Finding } from '@/utils/lookups/findings';
import { blankEntry, loadHistory } from '@/utils/lookups/history';
import { NO_NARROWING, narrow } from '@/utils/lookups/narrowing';
import { overlapsWith } from '@/utils/lookups/overlaps';
import { traitsOf } from '@/utils/lookups/traits';
import { ask } from '@/utils/messages';
import type { Assessed } from '@/utils/page/verdicts';
import { SECTIONS } from '@/utils/service/enrichment';
import { inSlices } from '@/utils/slices';
import { changes } from '@/utils/storage/session';
import { MuteButton } from '../feed/mute';
import { Button } from '../ui/buttons';
import { ExportMenu } from '../ui/export-menu';
import { Section } from '../ui/section';
import { useLoaded } from '../ui/use-loaded';
import { useWorkspace } from '../ui/workspace';
import { DifferencesSection } from './differences';
import { FindingsList } from './findings-list';
import { Listings } from './listings';
import { LookupHeader, OpenIn } from './lookup-header';
import { NarrowingBar } from './narrowing-bar';
import { NoteBox } from './note-box';
import { ObservationSection } from './observations';
import { Overlaps } from './overlaps';
import { RawReply } from './raw-reply';
import { ServiceState } from './service-state';
import { TimelineSection } from './timeline';
import { useLookup } from './use-lookup';

function goToSection(id: string) {
  const section = document.getElementById(id);
  section?.scrollIntoView();
  section?.focus({ preventScroll: true });
}

export function LookupResult({ value, since }: { value: Assessed; since: number }) {
  const { origin, isPrivate } = useWorkspace();
  const lookup = useLookup(value, since);
  const { subject, result, sightings, findings = [], parts } = lookup;
  const enrichment = result?.enrichment;
  const [narrowing, setNarrowing] = useState(NO_NARROWING);
  const [isRaw, setRaw] = useState(false);

  const history = useLoaded(() => loadHistory(origin), [origin], [changes.history]).value;
  const entry = isPrivate
    ? undefined
    : history &&
      (history.find((each) => each.subject.value === subject.value) ?? {
        ...blankEntry(origin, subject),
        wasKnown: value.status === 'known',
      });
  const profile = useMemo(() => ({ subject, traits: traitsOf(subject, enrichment) }), [subject, enrichment]);
  const overlaps = useMemo(() => overlapsWith(profile, history ?? []), [profile, history]);
  const known = useMemo(
    () => new Set(parts?.filter(({ status }) => status === 'known').map(({ text }) => text)),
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
    setTimeout(() => goToSection(evidence), 100);
  }

  async function gather() {
    const raw = enrichment && JSON.parse((await ask('rawReply', { host: subject, isPrivate })) ?? 'null');
    const items = await lookupItems(value, parts ?? []);
    return {
      title: value.indicator.value,
      items,
      sample: result?.sample,
      note: entry?.note,
      findings,
      overlaps,
      enrichment,
      raw,
    };
  }

  return (
    <>
      <LookupHeader value={value} lookup={lookup} entry={entry} />
      <ServiceState lookup={lookup} />
      {(findings.length > 0 || (enrichment && parts)) && (
        <Section title="Findings">
          {findings.length === 0 && (
            <p class="soft">Nothing stands out in what the service has seen. That is not a verdict.</p>
          )}
          <FindingsList findings={findings} onEvidence={showEvidence} />
        </Section>
      )}
      <div class="line wrap">
        <ExportMenu gather={gather} disabled={lookup.isLoading || !parts} />
        {enrichment && (
          <Button icon={Braces} aria-pressed={isRaw} onClick={() => setRaw(!isRaw)}>
            Raw JSON
          </Button>
        )}
        <MuteButton value={value} />
      </div>
      <OpenIn value={value} />
      {entry && <NoteBox entry={entry} />}
      {isRaw && result && <RawReply host={subject} at={result.at} />}
      {sightings && <Listings value={value} sightings={sightings} />}
      {result?.differences && <DifferencesSection differences={result.differences} />}
      {(enrichment || overlaps.length > 0) && (
        <Overlaps overlaps={overlaps} otherwise="Nothing in common with your earlier lookups." />
      )}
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
              total={enrichment[section].length}
              known={known}
            />
          ))}
        </>
      )}
    </>
  );
}
