const SITE_URL = /^https?:\/\/(?:([^/:@]+)|\[([^/]+)\])\/$/;

export const isSiteUrl = (value: string) => SITE_URL.test(value);

/** Unlike `isSiteUrl`, this allows any scheme, user or port. */
export const hasNoPath = (url: string) => /^\w+:\/\/[^/]+\/$/.test(url);

/** The value whose verdict and note this one has: the host of a site's URL, and otherwise itself. */
export function meantValue(value: string): string {
  const [, name, address] = SITE_URL.exec(value) ?? [];
  return name ?? address ?? value;
}

/** Whether it is a site's URL whose host is among `values`. It says no more than that host, so it is not counted too. */
export const repeatsHost = (value: string, values: Set<string>) => isSiteUrl(value) && values.has(meantValue(value));

export function withoutRepeats(values: string[]): string[] {
  const distinct = new Set(values);
  return [...distinct].filter((value) => !repeatsHost(value, distinct));
}
