import { inSlices } from '@/utils/base/slices';
import {
  ACTIVE_DAYS,
  choicesIn,
  hasReversedDates,
  isNarrowed,
  type Narrowing,
  NO_NARROWING,
} from '@/utils/evidence/analysis/narrowing';
import { defangValue } from '@/utils/indicators/defang';
import type { Enrichment } from '@/utils/providers/sections/enrichment';
import { LinkButton } from '../ui/buttons';
import { anyOf, Checkbox, FilterBox, Input, Select } from '../ui/fields';
import { Notice } from '../ui/notice';
import { useLoaded } from '../ui/use-loaded';

interface Props {
  enrichment: Enrichment;
  narrowing: Narrowing;
  onChange: (change: Partial<Narrowing>) => void;
}

function MoreFilters({ enrichment, narrowing, onChange }: Props) {
  const choices = useLoaded((signal) => inSlices(choicesIn(enrichment), signal), [enrichment]).value;
  return (
    <div class="fields">
      <Input label="From" type="date" value={narrowing.from} onChange={(from) => onChange({ from })} />
      <Input label="To" type="date" value={narrowing.to} onChange={(to) => onChange({ to })} />
      <Input
        label="Port"
        type="number"
        placeholder={choices?.port.slice(0, 3).join(', ')}
        value={narrowing.port}
        onChange={(port) => onChange({ port })}
      />
      <Select
        label="Address"
        value={narrowing.address}
        onChange={(address) => onChange({ address })}
        choices={anyOf(choices?.address ?? [], defangValue)}
      />
      <Select
        label="Protocol"
        value={narrowing.protocol}
        onChange={(protocol) => onChange({ protocol })}
        choices={anyOf(choices?.protocol ?? [])}
      />
      <Select
        label="Signature"
        value={narrowing.signature}
        onChange={(signature) => onChange({ signature })}
        choices={anyOf(choices?.signature ?? [])}
      />
    </div>
  );
}

/** The filters that are set, of those behind the button. */
function activeFilters({ narrowing, onChange }: Props) {
  const { from, to, port, address, protocol, signature } = narrowing;
  const labels = {
    from: from && `From ${from}`,
    to: to && `To ${to}`,
    port: port && `Port: ${port}`,
    address: address && `Address: ${defangValue(address)}`,
    protocol: protocol && `Protocol: ${protocol}`,
    signature: signature && `Signature: ${signature}`,
  };
  return Object.entries(labels)
    .filter(([, label]) => label)
    .map(([name, label]) => ({ label, onClear: () => onChange({ [name]: '' }) }));
}

export function NarrowingBar(props: Props) {
  const { narrowing, onChange } = props;
  return (
    <section class="section" aria-label="Filter">
      <FilterBox
        label="Filter the evidence"
        value={narrowing.text}
        onChange={(text) => onChange({ text })}
        active={activeFilters(props)}
      >
        <MoreFilters {...props} />
      </FilterBox>
      {hasReversedDates(narrowing) && (
        <Notice tone="warning" role="alert">
          The start date is after the end date, so neither is applied.
        </Notice>
      )}
      <div class="line">
        <div class="grow">
          <Checkbox value={narrowing.activeOnly} onChange={(activeOnly) => onChange({ activeOnly })}>
            Active in the last {ACTIVE_DAYS} days
          </Checkbox>
        </div>
        {isNarrowed(narrowing) && <LinkButton onClick={() => onChange(NO_NARROWING)}>Clear filters</LinkButton>}
      </div>
    </section>
  );
}
