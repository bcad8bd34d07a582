// A value as STIX spells it: as an observable, and as the pattern that matches that observable.

import { v5 } from 'uuid';
import { toUri } from '../base/uri';
import { STIX_CERTIFICATE, STIX_TYPES } from '../formats/own-files';
import type { Indicator } from '../indicators/indicator';

/** The specification's namespace for the ids of observables. */
const NAMESPACE = '00abedb4-aa42-466c-9c01-fed23315a9b7';

function spellingOf({ type, value }: Indicator, certificates: Set<string>) {
  const [stixType, algorithm] = STIX_TYPES[type];
  return {
    type: certificates.has(value) ? STIX_CERTIFICATE : stixType,
    algorithm,
    value: type === 'url' ? toUri(value) : value,
  };
}

export function observableOf(indicator: Indicator, certificates: Set<string>) {
  const { type, algorithm, value } = spellingOf(indicator, certificates);
  const properties = algorithm ? { hashes: { [algorithm]: value } } : { value };
  // With a single property, `JSON.stringify` gives the canonical JSON that the id is made from.
  return { type, id: `${type}--${v5(JSON.stringify(properties), NAMESPACE)}`, ...properties };
}

export function patternOf(indicator: Indicator, certificates: Set<string>) {
  const { type, algorithm, value } = spellingOf(indicator, certificates);
  const path = algorithm ? `hashes.${algorithm.includes('-') ? `'${algorithm}'` : algorithm}` : 'value';
  return `[${type}:${path} = '${value.replace(/[\\']/g, '\\$&')}']`;
}
