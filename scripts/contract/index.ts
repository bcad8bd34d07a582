// Reports what in a service's replies does not fit our schemas. It has no default address, since calls spend quota.

import { canonicalHost } from '../../utils/indicators/canonical';
import { policyShape } from '../../utils/platform/settings/schema';
import { checkContract } from './checks';

function refuse(problem: string): never {
  console.error(problem);
  process.exit(2);
}

const { SPOOR_CONTRACT_ADDRESS, SPOOR_CONTRACT_KEY, SPOOR_CONTRACT_DOMAIN, SPOOR_CONTRACT_IP } = process.env;
const key = SPOOR_CONTRACT_KEY?.trim();
if (!SPOOR_CONTRACT_ADDRESS || !key)
  refuse('Set SPOOR_CONTRACT_ADDRESS and SPOOR_CONTRACT_KEY. There is no default: `npm run sandbox` prints a pair.');
if (/[^\x20-\x7e\xa1-\xff]/.test(key)) refuse('SPOOR_CONTRACT_KEY has a character that cannot be sent.');
const address =
  policyShape.serviceAddress.safeParse(SPOOR_CONTRACT_ADDRESS).data ??
  refuse('SPOOR_CONTRACT_ADDRESS must be an HTTPS address. Plain HTTP works for loopback only.');
const chosen = [SPOOR_CONTRACT_DOMAIN, SPOOR_CONTRACT_IP].flatMap((host) => host || []);
if (!chosen.every(canonicalHost)) refuse('SPOOR_CONTRACT_DOMAIN takes a domain, and SPOOR_CONTRACT_IP an address.');

for await (const [operation, { verdict, details }] of checkContract({ address, key }, chosen)) {
  console.log(`${operation}: ${verdict}`);
  // The service chooses the names of unknown members, and it knows the key.
  for (const detail of details) console.log(`  ${detail.replaceAll(key, '…')}`);
  if (verdict !== 'fits') process.exitCode = 1;
}
