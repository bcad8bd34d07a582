import { accessSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { listen, SANDBOX_KEY, sandbox } from './server';

try {
  const { values } = parseArgs({
    options: {
      port: { type: 'string', default: '8787' },
      key: { type: 'string', default: SANDBOX_KEY },
      seed: { type: 'string' },
      feed: { type: 'string' },
      'rate-limit': { type: 'string', default: '30' },
    },
  });
  const { port, key, seed, feed: feedFile, 'rate-limit': rateLimit } = values;
  if (!/^\d+$/.test(port) || !/^\d+$/.test(rateLimit)) throw new Error('--port and --rate-limit take a whole number.');
  if (feedFile) accessSync(feedFile);
  const { url } = await listen(sandbox({ key, seed, feedFile, rateLimit: Number(rateLimit) }), Number(port));
  console.log(`Service address  ${url}\nAPI key          ${key}\nDemo report      ${url}/report`);
  console.log(`Demo phish       ${url}/phish.eml\nDemo alert       ${url}/alert`);
  console.log(
    `A changing list  ${url}/lists/changing.csv\nA warning list   ${url}/lists/warning.json\nTAXII 2.1        ${url}/taxii2/\nRDAP bootstrap   ${url}/rdap/`,
  );
  console.log(`Providers        ${url}/providers/ID, with the same key`);
} catch (error) {
  console.error(
    `${(error as Error).message}\nUsage: npm run sandbox -- [--port N] [--key KEY] [--seed TEXT] [--feed FILE] [--rate-limit N]`,
  );
  process.exitCode = 1;
}
