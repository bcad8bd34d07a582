// Which section of a report a line starts. A PDF and pasted text have no markup, so only the words can tell.

import { wordsOf } from '../../base/wording';

export type Section = 'indicators' | 'references' | 'other';

const LONGEST_HEADING = 80;

const anyOf = (...words: string[]) => `(?:${words.join('|')})`;

const INDICATORS = anyOf(
  'io ?cs?|indicators?|observables',
  'indicateurs|marqueurs|indicadores|indicatori|indikatoren|kompromittierungsindikatoren|индикаторы|індикатори',
  '\\S*(?:침해 ?지표|失陷指标|妥协指标|侵害指標|インディケータ)\\S*',
);
const REFERENCES = anyOf(
  '(?:\\S+ )?references|reference(?: links?)?|sources|bibliography|works cited|foot ?notes|end ?notes|citations|see also',
  '(?:further|related|recommended|additional) (?:reading|links|research|resources)',
  'références|bibliographie|referencias|referências|riferimenti|quellen|referenzen|ссылки|источники',
  '参考\\S{0,4}|참고 ?\\S{0,2}',
);
/** What follows the indicators, and ends their section. */
const OTHER = anyOf(
  'about(?: \\S+){0,4}|authors?|contacts?(?: us| information)?|acknowledge?ments?|disclaimer|tags|comments|share(?: this)?(?: \\S+)?',
  '(?:related|recent|latest|popular|more|similar) (?:posts?|articles?|stories|blogs?|content|news)',
  'conclusions?|(?:executive )?summary|introduction|overview|background|key (?:findings|takeaways)',
  'mitigations?|recommendations?|revisions?|(?:mitre )?att ck.*|mitre.*',
);

/** A number or a letter, as in "4.2", "B." and "Appendix II". */
const NUMBERING = /^(?:(?:appendix|annexe?|anexo|anhang|table)(?: [a-z\d]| [ivx\d]+)? |[a-z] |\d+ )*/;

/** As `references:` in a detection rule. */
const FIELD = /^[a-z_]+ ?[:=]/;

const HEADINGS: [Section, RegExp][] = [
  ['references', new RegExp(`^${REFERENCES}$`, 'u')],
  ['indicators', new RegExp(`^(?:\\S+ ){0,3}${INDICATORS}(?: \\S+){0,6}$`, 'u')],
  ['other', new RegExp(`^${OTHER}$`, 'u')],
];

/** The section that this line is the heading of, if it is one that matters. */
export function sectionHeadedBy(line: string): Section | undefined {
  if (line.length > LONGEST_HEADING || line.includes('\t') || FIELD.test(line)) return;
  const words = wordsOf(line).replace(NUMBERING, '');
  const section = HEADINGS.find(([, heading]) => heading.test(words))?.[0];
  return section === 'indicators' && readsAsSentence(line) ? undefined : section;
}

const readsAsSentence = (line: string) =>
  /^\p{Ll}.* /u.test(line) || /\b(?:is|are|was|were|can|be|see|we|that|removal)\b|[.,;]$/i.test(line);

const HEADS_VALUES = /^\s*(?:appendix|annex|(?:\S+ )?(?:domains|hosts|hashes|infrastructure|ip addresses|c2s?)\b)/i;

export const headsValues = (line: string) => line.length <= LONGEST_HEADING && HEADS_VALUES.test(line);
