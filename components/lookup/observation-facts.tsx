import { defangText } from '@/utils/indicators/defang';
import type { Observation } from '@/utils/providers/sections/enrichment';
import { type FieldName, fieldLabel, isTimeField } from '@/utils/providers/sections/fields';
import { type Fact, Facts } from '../ui/section';
import { Time } from '../ui/time';
import { ShortList } from '../ui/virtual-list';
import { Copyable, Value } from '../values/value';

const FINGERPRINTS: FieldName[] = ['sha256', 'sha1', 'md5', 'ja4x', 'jarm', 'bodyHash', 'keys'];

function shown(name: FieldName, value: unknown) {
  if (value === undefined) return;
  if (isTimeField(name)) return <Time at={value as number} exact />;
  if (typeof value === 'boolean') return value ? 'Yes' : 'No';
  if (name === 'headers') {
    return (
      <Copyable text={String(value)}>
        <span class="mono lines">{defangText(String(value))}</span>
      </Copyable>
    );
  }
  // An object identifier such as 2.5.29.32 is no address.
  if (name === 'policies') return (value as string[]).join(', ');
  const values = [value].flat().map(String);
  return (
    values.length > 0 && (
      <ShortList label={fieldLabel(name)} items={values} few={8} rowHeight={20}>
        {(text) => <Value text={text} pivotsOnHash={FINGERPRINTS.includes(name)} />}
      </ShortList>
    )
  );
}

/** Every field of a row that has a value. */
export function ObservationFacts({ row }: { row: Observation }) {
  const { details, first, last } = row;
  const fields = Object.entries(details ? { first, last } : row) as [FieldName, unknown][];
  const generic = (details ?? []).map(([name, text]): Fact => [name, <Value key={name} text={text} pivotsOnHash />]);
  return <Facts facts={[...generic, ...fields.map(([name, value]): Fact => [fieldLabel(name), shown(name, value)])]} />;
}
