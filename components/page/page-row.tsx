import { ScanSearch } from 'lucide-preact';
import { joinParts } from '@/utils/base/wording';
import { defang } from '@/utils/indicators/defang';
import { TYPE_LABELS } from '@/utils/indicators/indicator';
import type { PageItem } from '@/utils/page/items';
import { flagDetail, flagLabel } from '@/utils/page/name-flags';
import type { Place } from '@/utils/platform/secrets/place';
import { lookupRoute } from '@/utils/worker/panel/route';
import { IconButton } from '../ui/buttons';
import { DecodedNote } from '../values/decoded-note';
import { ListedIn } from '../values/listed-in';
import { ListingLine } from '../values/listing-line';
import type { Tick } from '../values/selection/selection';
import { TickRow } from '../values/selection/tick-row';
import { RowVerdict } from '../values/selection/verdict-menu';
import { SentenceLine } from '../values/sentence-line';
import { StatusTag } from '../values/tags';
import { Copyable } from '../values/value';
import { WrapperChain } from '../values/wrapper-chain';
import { useGo } from '../workspace/navigation';
import { useWorkspace } from '../workspace/workspace';

interface Props {
  item: PageItem;
  tick: Tick;
  /** The page, for a case that the value is added to from its lookup. */
  place: Place;
  /** Where the value is, such as "pp. 3, 7". */
  detail?: string;
  isCurrent: boolean;
  onReveal: () => void;
}

export function PageRow({ item, tick, place, detail, isCurrent, onReveal }: Props) {
  const go = useGo();
  const { sources } = useWorkspace();
  const { indicator, count, isLinkOnly, posesAs, nameFlag, via } = item;
  return (
    <div class="row">
      <TickRow indicator={indicator} tick={tick}>
        <div class="line">
          <div class="grow">
            <Copyable text={indicator.value}>
              <button
                type="button"
                class="mono reveal"
                title="Show where it is"
                aria-current={isCurrent || undefined}
                onClick={onReveal}
              >
                {defang(indicator)}
              </button>
            </Copyable>
          </div>
          <RowVerdict row={item} />
          <IconButton
            icon={ScanSearch}
            label={`Look up ${defang(indicator)}`}
            onClick={() => go(lookupRoute(indicator.value, place))}
          />
        </div>
        <div class="line soft small">
          <StatusTag of={item} />
          <ListingLine
            assessment={item}
            omitsLists
            lead={joinParts(TYPE_LABELS[indicator.type], isLinkOnly && 'link', count > 1 && `${count}×`, detail)}
          />
        </div>
        {sources.length > 1 && <ListedIn hits={item.hits} />}
        {posesAs && (
          <p class="small">
            <span class="tag warning">Misleading link</span> Its text names <span class="mono">{defang(posesAs)}</span>
          </p>
        )}
        {nameFlag && (
          <p class="small">
            <span class={nameFlag.reason ? 'tag warning' : 'tag'}>{flagLabel(nameFlag)}</span> {flagDetail(nameFlag)}
          </p>
        )}
        <SentenceLine grounds={item.grounds} />
        <DecodedNote of={item} />
        <WrapperChain via={via} />
      </TickRow>
    </div>
  );
}
