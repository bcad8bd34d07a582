// Names that end in a real top-level domain, yet are more often a file or a piece of code.

const words = (list: string) => new Set(list.split(' '));

/** Extensions that are a file's however many dots come before them. */
const FILE_SUFFIXES = words('py sh zip mov md cab java so ps tf mk');

/** Extensions and property names that are also busy registries: `a.pl` is a script, `shop.example.pl` is a host. */
const SHORT_NAME_SUFFIXES = words(
  'pl pm rs am ac run name id is map call data target style next open read save search show play new now date total ' +
    'properties select sum audio video prototype secure server country city zip final here compare author comment',
);

/** Objects and log fields whose members are written with dots. */
const CODE_ROOTS = words(
  'this self window document console logger log os sys system process event user host source destination file req ' +
    'res request response config element node item obj args options asp vb ado',
);

/** `name` is a valid domain as written, with nothing around it that says it is meant as one. */
export function looksLikeFileOrCode(name: string): boolean {
  if (/\.(?:com|org|example|test|invalid|onion)$/i.test(name)) return false;
  const labels = name.toLowerCase().split('.');
  const [first = '', suffix = '', second = ''] = [labels[0], labels.at(-1), labels.at(-2)];
  if (first === 'www') return false;
  if (FILE_SUFFIXES.has(suffix)) return labels.length < 3 || !/^(?:com|net|org|gov|edu|co)$/.test(second);
  if (labels.length === 2 && SHORT_NAME_SUFFIXES.has(suffix)) return true;
  if (CODE_ROOTS.has(first) && (labels.length === 2 || SHORT_NAME_SUFFIXES.has(suffix))) return true;
  // A sentence that follows a full stop with no space: `was blocked.It then`.
  return /^[a-z]+\.[A-Z][a-z]+$/.test(name) && suffix !== 'net';
}
