import type { Failure } from '@/utils/base/failure';
import { counted, joinParts, someOf } from '@/utils/base/wording';
import { TELLING_SECTIONS } from '@/utils/cases/bulk/results';
import type { CaseRow } from '@/utils/cases/rows';
import { hasData } from '@/utils/evidence/lookups/entry';
import { defang } from '@/utils/indicators/defang';
import { TYPE_LABELS } from '@/utils/indicators/indicator';
import { isListed } from '@/utils/matching/candidates';
import { SECTION_LABELS, SECTIONS } from '@/utils/providers/sections/enrichment';
import { evidenceRoute } from '@/utils/worker/panel/route';
import { LinkButton } from '../ui/buttons';
import { ListingLine } from '../values/listing-line';
import type { Tick } from '../values/selection/selection';
import { TickRow } from '../values/selection/tick-row';
import { RowVerdict } from '../values/selection/verdict-menu';
import { StatusTag } from '../values/tags';
import { Copyable } from '../values/value';
import { useGo } from '../workspace/navigation';

interface Props {
  caseId: string;
  row: CaseRow;
  tick: Tick;
  note?: string;
  isListedSince?: boolean;
  /** Of its host, in the latest run. */
  failure?: Failure;
}

function figuresOf({ indicator, host, entry, answer }: CaseRow) {
  if (!host) return TYPE_LABELS[indicator.type];
  if (!entry) return answer ? 'Registration data only' : 'Not enriched';
  if (!hasData(entry.reply)) return 'No data';
  const sections = [...new Set([...TELLING_SECTIONS, ...SECTIONS])];
  const counts = entry.reply?.counts;
  return joinParts(...sections.map((section) => counts?.[section] && `${SECTION_LABELS[section]}: ${counts[section]}`));
}

/** What listed it when it was added, for a value that nothing lists now. */
const listedThen = ({ listings }: CaseRow) =>
  listings.length > 0 &&
  `Listed earlier: ${someOf(listings.flatMap(({ malware, actor, source }) => [malware ?? actor?.name ?? source.name]))}`;

export function CaseValueRow({ caseId, row, tick, note, isListedSince, failure }: Props) {
  const go = useGo();
  const { indicator, entry, hasAnswerChanged } = row;
  const changes = joinParts(entry?.changes && counted(entry.changes, 'change'), hasAnswerChanged && 'New registration');
  const figures = joinParts(!isListed(row) && listedThen(row), figuresOf(row));
  return (
    <div class="row">
      <TickRow indicator={indicator} tick={tick}>
        <div class="line">
          <div class="grow mono one-line" title={defang(indicator)}>
            <Copyable text={indicator.value}>
              <LinkButton onClick={() => go(evidenceRoute(indicator.value, caseId))}>{defang(indicator)}</LinkButton>
            </Copyable>
          </div>
          <RowVerdict row={row} />
        </div>
        <div class="line wrap soft small case-standing">
          {isListedSince && <span class="tag known">Listed since</span>}
          {changes && <span class="tag accent">{changes}</span>}
          <StatusTag of={row} />
          <span class="line">
            {isListed(row) && <ListingLine assessment={row} />}
            <span class="grow clip" title={figures}>
              {isListed(row) && '· '}
              {figures}
            </span>
          </span>
        </div>
        {failure && <p class="soft small">{failure.message}</p>}
        {note && (
          <p class="small clip" title={note}>
            {note}
          </p>
        )}
      </TickRow>
    </div>
  );
}
