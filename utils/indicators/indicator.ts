export const INDICATOR_TYPES = ['domain', 'ipv4', 'ipv6', 'url', 'email', 'md5', 'sha1', 'sha256', 'sha512'] as const;

export type IndicatorType = (typeof INDICATOR_TYPES)[number];

/** A value in canonical form, so that equal indicators are equal strings. */
export interface Indicator {
  type: IndicatorType;
  value: string;
}

export const TYPE_LABELS: Record<IndicatorType, string> = {
  domain: 'Domain',
  ipv4: 'IPv4',
  ipv6: 'IPv6',
  url: 'URL',
  email: 'E-mail',
  md5: 'MD5',
  sha1: 'SHA-1',
  sha256: 'SHA-256',
  sha512: 'SHA-512',
};

export const HASH_BY_LENGTH: Record<number, IndicatorType> = { 32: 'md5', 40: 'sha1', 64: 'sha256', 128: 'sha512' };

export const isAddress = ({ type }: Indicator) => type === 'ipv4' || type === 'ipv6';

export const isHash = ({ type }: Indicator) => type === 'md5' || type.startsWith('sha');
