import { counted, joinParts, someOf } from '@/utils/base/wording';
import { JARM_TOOLS } from '@/utils/evidence/analysis/jarm-tools';
import type { Overlap } from '@/utils/evidence/analysis/overlaps';
import { STORED_ONLY } from '@/utils/providers/answer';
import { TRAIT_LABELS } from '@/utils/providers/sections/traits';
import { LinkButton } from '../ui/buttons';
import { FailureNotice, Loading } from '../ui/notice';
import { Section } from '../ui/section';
import { Time } from '../ui/time';
import { useRemembered } from '../ui/view-memory';
import { ShortList } from '../ui/virtual-list';
import { ValueRow } from '../values/selection/rows';
import { SelectionBar } from '../values/selection/selection-bar';
import { useTicks } from '../values/selection/use-ticks';
import { SampleTag, StatusTag } from '../values/tags';
import { useGo } from '../workspace/navigation';
import { useWorkspace } from '../workspace/workspace';
import { HostLine, StrengthTag } from './overlaps';
import { type Holder, type Holders, holderContents } from './use-holders';

function WhereStored({ holder: { indicator, foundIn } }: { holder: Holder }) {
  const go = useGo();
  const { answer, keptBy } = foundIn;
  const showKept = () => go({ view: 'lookup', text: indicator.value, since: STORED_ONLY, caseId: keptBy?.id });
  return (
    <span class="soft small">
      Fetched <Time at={answer.at} />
      {keptBy && ' · kept in '}
      {keptBy && <LinkButton onClick={showKept}>{keptBy.name}</LinkButton>}
    </span>
  );
}

function WhatItIs({ kind, value, strength, caveat, hosts }: Overlap) {
  const tool = JARM_TOOLS.get(value);
  const remark = joinParts(caveat, tool && `also produced by ${someOf([tool.name, tool.others])}`);
  return (
    <p class="line wrap">
      <b>
        {TRAIT_LABELS[kind]} of {counted(hosts.length, 'host')}
      </b>
      <StrengthTag strength={strength} />
      {remark && <span class="soft small">{remark}</span>}
    </p>
  );
}

const whyNone = (searched: number) =>
  searched === 0
    ? 'No result is stored yet, so there was nothing to search.'
    : `No stored lookup has this fingerprint. Spoor searched the results of ${counted(searched, 'host')}.`;

interface Props {
  holders: Holders;
  /** Whether the hosts can be ticked. `on-request` is for a view that has actions of its own. */
  ticking: 'always' | 'on-request';
}

/** The stored lookups that have a fingerprint. */
export function HoldersSection({ holders, ticking }: Props) {
  const { hasSample } = useWorkspace();
  const { search, overlaps, rows, failure, isSearching } = holders;
  const ticks = useTicks('holders', rows);
  const [isRequested, setRequested] = useRemembered('ticking holders', false);
  const hasTicks = rows.length > 0 && (ticking === 'always' || isRequested);
  const title = someOf(overlaps.map(({ kind, value }) => `${TRAIT_LABELS[kind]} ${value}`));
  const aside = rows.length > 0 && (
    <>
      <SampleTag sample={search?.sample && !hasSample} />
      {ticking === 'on-request' && (
        <LinkButton aria-expanded={isRequested} onClick={() => setRequested(!isRequested)}>
          {isRequested ? 'Hide ticks' : 'Tick hosts'}
        </LinkButton>
      )}
    </>
  );
  return (
    <Section title="Stored lookups" aside={aside}>
      <FailureNotice failure={failure} />
      {isSearching && rows.length === 0 && <Loading>Searching your stored lookups…</Loading>}
      {search && overlaps.length === 0 && <p class="soft">{whyNone(search.searched)}</p>}
      {overlaps.map((overlap) => (
        <WhatItIs key={overlap.kind} {...overlap} />
      ))}
      {hasTicks && (
        <SelectionBar
          selection={ticks}
          contents={async () => ({ title, ...(await holderContents(holders, ticks.ticked)) })}
        />
      )}
      {rows.length > 0 && (
        <ShortList label="Hosts that have it" items={rows} few={10}>
          {(holder) =>
            hasTicks ? (
              <ValueRow row={holder} tick={ticks.tickOf(holder)}>
                <div class="line wrap">
                  <StatusTag of={holder} />
                  <WhereStored holder={holder} />
                </div>
              </ValueRow>
            ) : (
              <div class="row">
                <HostLine host={holder.indicator} standing={holder} />
                <WhereStored holder={holder} />
              </div>
            )
          }
        </ShortList>
      )}
      {search?.caveat && <p class="soft small">{search.caveat}</p>}
    </Section>
  );
}
