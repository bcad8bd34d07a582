import { KEY_HEADER } from '../../utils/service/paths';

export interface Service {
  address: string;
  key: string;
}

const MOST_REDIRECTS = 5;
const LONGEST_CALL = 180_000;

/** One GET with no retry, as calls spend quota. The key goes to the service's own origin only. */
export async function call({ address, key }: Service, path: string): Promise<Response> {
  const signal = AbortSignal.timeout(LONGEST_CALL);
  let url = new URL(address + path);
  for (let redirects = 0; ; redirects++) {
    const secret = url.origin === new URL(address).origin && { [KEY_HEADER]: key };
    const response = await fetch(url, {
      headers: { accept: 'application/json', ...secret },
      redirect: 'manual',
      signal,
    });
    const target = response.status >= 300 && response.status < 400 && response.headers.get('location');
    if (!target || redirects === MOST_REDIRECTS) return response;
    await response.body?.cancel();
    url = new URL(target, url);
  }
}
