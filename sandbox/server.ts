import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer, type IncomingMessage, type OutgoingHttpHeaders, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { gzipSync } from 'node:zlib';
import { DEMO_ALERT } from './alert';
import { enrichment, feedQuery, feedRecords, Refusal, statistics } from './answers';
import { changingList, WARNING_LIST } from './lists';
import { DEMO_PHISH } from './phish';
import { PROVIDERS_PATH, providerServer } from './providers';
import { digest } from './random';
import { rdap } from './rdap';
import { DEMO_REPORT } from './report';
import { TAXII_TYPE, taxiiServer } from './taxii';
import { createWorld } from './world';

export const SANDBOX_KEY = 'sandbox';

interface Options {
  key?: string;
  seed?: string;
  /** Served as it is, in place of the world's feed. */
  feedFile?: string;
  /** Enrichments allowed in any ten seconds. */
  rateLimit?: number;
}

const RATE_WINDOW = 10_000;

const withTag = (type: string, body: string): [string, string, OutgoingHttpHeaders] => [
  type,
  body,
  { etag: `"${digest(body)}"` },
];

export function sandbox({
  key = SANDBOX_KEY,
  seed = 'spoor',
  feedFile,
  rateLimit = 30,
}: Options = {}): RequestListener {
  const world = createWorld(seed, Date.now());
  const taxii = taxiiServer(world.now, key);
  const providers = providerServer(world, key);
  let recent: number[] = [];

  function spendCall() {
    recent = recent.filter((time) => time > Date.now() - RATE_WINDOW);
    const wait = Math.ceil(((recent[0] ?? Date.now()) + RATE_WINDOW - Date.now()) / 1000);
    if (recent.length >= rateLimit) throw new Refusal(429, 'Rate limited.', { 'retry-after': String(wait) });
    recent.push(Date.now());
  }

  async function answer({
    url = '/',
    method,
    headers,
    socket,
  }: IncomingMessage): Promise<[type: string, body: string | Buffer, headers?: OutgoingHttpHeaders]> {
    const address = new URL(`http://127.0.0.1:${socket.localPort}${url}`);
    const { origin, pathname, searchParams } = address;
    if (method !== 'GET') throw new Refusal(405, 'Only GET is allowed.');
    if (pathname === '/' || pathname === '/report') return ['text/html; charset=utf-8', DEMO_REPORT];
    if (pathname === '/alert') return ['text/html; charset=utf-8', DEMO_ALERT];
    if (pathname === '/phish.eml') return ['message/rfc822', DEMO_PHISH, { 'content-disposition': 'attachment' }];
    if (pathname === '/lists/changing.csv') return withTag('text/csv', changingList());
    if (pathname === '/lists/warning.json') return withTag('application/json', WARNING_LIST);
    if (pathname.startsWith('/taxii2')) {
      const reply = taxii(address, headers);
      return [TAXII_TYPE, JSON.stringify(reply.resource), reply.headers];
    }
    if (pathname.startsWith('/rdap/')) return rdap(world, origin, pathname);
    if (!pathname.startsWith('/v1/')) throw new Refusal(404, 'No such page.');
    if (headers.token !== key) throw new Refusal(401, 'Token missing or invalid.');
    if (pathname === '/v1/attackcapture/listing/stats')
      return ['application/json', JSON.stringify(statistics(world, searchParams))];
    if (pathname === '/v1/feeds/ioc-hunter') {
      const query = feedQuery(searchParams);
      if (feedFile) return ['application/gzip', await readFile(feedFile)];
      return [
        'application/gzip',
        gzipSync(
          feedRecords(world, query, origin)
            .map((record) => `${JSON.stringify(record)}\n`)
            .join(''),
        ),
      ];
    }
    const [, kind, host] = /^\/v1\/enrich\/(domain|ip)\/([^/]+)$/.exec(pathname) ?? [];
    if (!kind || !host) throw new Refusal(404, 'No such operation.');
    spendCall();
    return ['application/json', JSON.stringify(enrichment(world, kind, host.replace(/%3a/gi, ':')))];
  }

  return async (request, response) => {
    // This is how Spoor knows sample data.
    response.setHeader('x-spoor-sandbox', '1');
    try {
      if (request.url?.startsWith(PROVIDERS_PATH)) return await providers(request, response);
      const [type, body, headers] = await answer(request);
      const isUnchanged = headers?.etag && headers.etag === request.headers['if-none-match'];
      if (isUnchanged) response.writeHead(304, headers).end();
      else
        response
          .writeHead(200, { 'content-type': type, 'content-length': Buffer.byteLength(body), ...headers })
          .end(body);
    } catch (error) {
      const { status, message, headers } = error instanceof Refusal ? error : new Refusal(500, String(error));
      response
        .writeHead(status, { 'content-type': 'application/json', ...headers })
        .end(JSON.stringify({ error: message }));
    }
  };
}

/** Serves on loopback. Port 0 takes any that is free. */
export async function listen(listener: RequestListener, port = 0) {
  // Only the client closes an idle connection. On a busy machine it may reuse one just as the server's time runs out.
  const server = createServer({ keepAliveTimeout: 0 }, listener).listen(port, '127.0.0.1');
  await once(server, 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}
