import type { Verdict } from '../../formats/verdict';
import { defangText } from '../../indicators/defang';

/** Why a verdict applies to a value, unless it was given on the value itself. */
export function whereGiven({ reason = 'exact', value }: Verdict): string {
  if (reason === 'exact') return '';
  const lead = {
    query: 'with less of a query:',
    host: 'on its host',
    parent: 'on its parent',
    range: 'on the range',
    entry: 'your mute list has',
  }[reason];
  return `${lead} ${defangText(value)}`;
}
