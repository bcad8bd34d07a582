// The popup's short answer.

import { PanelRightOpen } from 'lucide-preact';
import { useState } from 'preact/hooks';
import { counted, formatCount } from '@/utils/base/wording';
import { type Digest, digestsOf } from '@/utils/evidence/analysis/digests';
import type { Assessed } from '@/utils/matching/candidates';
import { freshSince } from '@/utils/providers/answer';
import { SECTION_LABELS } from '@/utils/providers/sections/enrichment';
import { lookupRoute } from '@/utils/worker/panel/route';
import { Button } from '../ui/buttons';
import { FailureNotice } from '../ui/notice';
import { Time } from '../ui/time';
import { UnreadNotice } from '../values/notices';
import { useGo } from '../workspace/navigation';
import { useWorkspace } from '../workspace/workspace';
import { FindingRows } from './findings-list';
import { LookupHeader, ServiceState } from './lookup-header';
import { NothingToLookUp } from './nothing-to-look-up';
import { OpenIn } from './open-in';
import { ProviderSections } from './provider-sections';
import { useLookup, useQuery } from './use-lookup';

function DigestRow({ section, count, at, title, detail }: Digest) {
  return (
    <li class="row digest small" aria-label={SECTION_LABELS[section]}>
      <span class="soft">{SECTION_LABELS[section]}</span>
      <b>{formatCount(count)}</b>
      <span class={count ? 'clip' : 'soft'} title={title}>
        {title}
      </span>
      <span class="soft">{at && <Time at={at} />}</span>
      {detail && (
        <span class="soft clip detail" title={detail}>
          {detail}
        </span>
      )}
    </li>
  );
}

function Summary({ value, onOpen }: { value: Assessed; onOpen: () => void }) {
  const [since] = useState(freshSince());
  const lookup = useLookup(value, since);
  const { enrichment } = lookup;
  return (
    <>
      <LookupHeader value={value} lookup={lookup} onChanges={onOpen} />
      <ServiceState lookup={lookup} />
      <UnreadNotice unread={enrichment?.unread} />
      <FindingRows
        label="Findings"
        findings={lookup.findings.filter(({ isIndirect }) => !isIndirect).slice(0, 2)}
        onEvidence={onOpen}
      />
      <ProviderSections lookup={lookup} isBrief />
      {enrichment && (
        <ul>
          {digestsOf(lookup.subject, enrichment).map((digest) => (
            <DigestRow key={digest.section} {...digest} />
          ))}
        </ul>
      )}
      <OpenIn value={value} />
    </>
  );
}

export function LookupSummary({ text }: { text: string }) {
  const go = useGo();
  const { hasSources } = useWorkspace();
  const { value: query, failure } = useQuery(text);
  const values = query?.values;
  const open = () => go(lookupRoute(text));
  const opener = (
    <Button primary icon={PanelRightOpen} onClick={open}>
      Open in panel
    </Button>
  );
  if (!values) return <FailureNotice failure={failure} />;
  if (!values[0])
    return (
      <NothingToLookUp text={text}>
        {() => (
          <section class="stack" aria-label="Summary">
            <p>This is a fingerprint. The panel lists the stored lookups that have it.</p>
            {opener}
          </section>
        )}
      </NothingToLookUp>
    );
  const known = values.filter(({ status }) => status === 'known').length;
  return (
    <section class="stack" aria-label="Summary">
      {values.length > 1 ? (
        <p>
          {counted(values.length, 'indicator')}
          {hasSources && `, ${formatCount(known)} listed`}. The panel can enrich them together.
        </p>
      ) : (
        <Summary value={values[0]} onOpen={open} />
      )}
      {opener}
    </section>
  );
}
