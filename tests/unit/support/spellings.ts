// Few values in many spellings, so that verdicts and listings often cover one another.
import fc from 'fast-check';
import { canonical } from '../../../utils/indicators/canonical';

const joined = (...parts) => fc.tuple(...parts).map((texts) => texts.join(''));
export const oneOf = (words) => fc.constantFrom(...words.split('|'));
const name = oneOf('bad.example|cdn.bad.example|bücher.example|a_b.test');
const url = joined(
  oneOf('http://|https://|tcp://|ftp://|wss://|smb://'),
  oneOf('||me@|me:pw@'),
  fc.oneof(name, oneOf('203.0.113.24|[2001:db8::1]|[::ffff:192.0.2.1]')),
  oneOf('||:80|:443|:8080'),
  oneOf('|/|/|/a|/a/|/24|/a[.]b|/(dot)|/a,b|/hxxp://a'),
  oneOf('|||?|?a=1|?a=1&b=2|#|#top'),
  oneOf("|||||.|..|,|;|'"),
);
export const value = fc
  .oneof(
    { arbitrary: url, weight: 6 },
    name,
    oneOf('203.0.113.24|2001:db8::1|2001:db8::|::ffff:192.0.2.1'),
    joined(oneOf("a|A.b|o'hara|'a|.a|*.a|a+b"), oneOf('@'), name),
    fc.constantFrom(32, 40, 64, 128).map((length) => 'e'.repeat(length)),
  )
  .map((text) => canonical(text)?.indicator.value)
  .filter(Boolean);
