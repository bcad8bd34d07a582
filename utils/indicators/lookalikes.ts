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

/** Script objects and namespaces whose names nobody gives a host. */
const NAMESPACE_ROOTS = words('wscript wsh adodb msxml2 wbemscripting scripting activexobject androidx javax kotlinx');

/** Roots that also start the names of hosts, each with the packages under it. */
const PACKAGES = new Map(
  Object.entries({
    system: 'io net data management security runtime reflection diagnostics text web windows threading drawing xml',
    java: 'io nio net lang util security sql awt text time',
    android: 'app content os net permission intent provider media hardware security support util view widget',
    microsoft: 'win32 powershell visualbasic csharp',
  }).map(([root, packages]) => [root, words(packages)]),
);

/** Suffixes so common in reports that a capital letter does not make code of them. */
const BUSY_SUFFIXES = words('net info biz xyz top site online shop store club icu vip pro gov edu');

const ALWAYS_A_NAME = /\.(?:com|org|example|test|invalid|onion)$|^www\./i;

/** A scanner's name has a platform in it, or starts with one or with a kind of malware. */
const MALWARE_NAME =
  /\.(?:Win32|Win64|MSIL|AndroidOS|VBS)\.|^(?:Trojan|Backdoor|Exploit|Ransom|Win32|Win64|HTML|[OWX]97M)(?:-\w+)?\.[A-Z].*\./;

/** A script object, a class, a package or a scanner's name for malware: `ADODB.Stream`, `com.example.app`. */
export function looksLikeNamespace(name: string): boolean {
  if (ALWAYS_A_NAME.test(name)) return false;
  if (MALWARE_NAME.test(name) || /\.android$|^[A-Z]\w*\.app$/.test(name)) return true;
  // No identifier has a hyphen.
  if (name.includes('-')) return false;
  const labels = name.toLowerCase().split('.');
  const [first = '', second = '', suffix = ''] = [labels[0], labels[1], labels.at(-1)];
  if (NAMESPACE_ROOTS.has(first) || PACKAGES.get(first)?.has(second)) return true;
  const isReversedDomain = /^(?:com|org|net|io)$/.test(first) && labels.length > 2 && suffix !== 'net';
  if (isReversedDomain) return true;
  // A member in Pascal case, of an object that is not in plain lower case either.
  return suffix.length > 2 && !BUSY_SUFFIXES.has(suffix) && /[A-Z].*\.[A-Z][a-z]+$/.test(name);
}

const FIELD =
  /^id\.(?:orig|resp)$|(?:^|\.)(?:dns|url|event|host|user|source|destination|file|process|parent|server|technique)\.(?:\w{4,}\.)?(?:name|domain|ip|id|type|code|full|port)$/;

/** The name of a log's field, such as `dns.question.name`. */
export const looksLikeField = (name: string) => FIELD.test(name);

/** `name` is a valid domain as written, with nothing around it that says it is meant as one. */
export function looksLikeFileOrCode(name: string): boolean {
  if (ALWAYS_A_NAME.test(name)) return false;
  if (looksLikeNamespace(name) || looksLikeField(name)) return true;
  const labels = name.toLowerCase().split('.');
  const [first = '', suffix = '', second = ''] = [labels[0], labels.at(-1), labels.at(-2)];
  if (FILE_SUFFIXES.has(suffix)) return labels.length < 3 || !/^(?:com|net|org|gov|edu|co)$/.test(second);
  if (labels.length === 2 && SHORT_NAME_SUFFIXES.has(suffix)) return true;
  if (CODE_ROOTS.has(first) && (labels.length === 2 || SHORT_NAME_SUFFIXES.has(suffix))) return true;
  // A sentence that follows a full stop with no space: `was blocked.It then`.
  return /^[a-z]+\.[A-Z][a-z]+$/.test(name) && suffix !== 'net';
}

/** A name such as `request.host` or `process.name` is code, even under the label "Domain". */
export const looksLikeMember = (name: string) =>
  !ALWAYS_A_NAME.test(name) && CODE_ROOTS.has(/^(\w+)\.\w{4,}$/.exec(name)?.[1] ?? '');
