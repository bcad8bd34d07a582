// Plain text: a value per line, a hosts file, or prose.
import { findCandidates } from '../indicators/find';
import { refang } from '../indicators/refang';
import { resolveCandidate } from '../indicators/resolve';
import { type Draft, leadingIndicators, newGroup, skipValue } from './draft';

export const COMMENT = /^\s*"?(?:#|\/\/(?![\w-]+\.)|;(?!\S*\.)|!)/;

export const SINKHOLE =
  /^\s*(?:0\.0\.0\.0|127\.0\.[01]\.1|255\.255\.255\.255|::1?|f[ef]0\d::\d|fe80::1%\w+|0)\s+(?=[^\s#])/i;
const BULLET = /^\s*(?:[-*•]|\d{1,6}[.)])\s+/;
const MACHINE_NAME = /^(?:localhost|local|broadcasthost|ip6-\w+|0\.0\.0\.0)(?:\.localdomain)?(?:\s|$)/i;
const REFERENCE = /^\W*(?:sources?|ref(?:erence)?s?|see|links?|reports?|read more|contact|author|via)\b/i;

export function readLines(text: string): Draft {
  const values = newGroup('Indicators', true);
  const mentions = newGroup('Mentioned in other text', false);
  const references = newGroup('In references and notes', false);
  let listedLines = 0;
  let proseLines = 0;
  let isHostsFile = false;

  for (const whole of text.split('\n')) {
    if (COMMENT.test(whole)) continue;
    isHostsFile ||= SINKHOLE.test(whole);
    const line = whole.replace(SINKHOLE, '').replace(BULLET, '').trim();
    if (!line || MACHINE_NAME.test(line)) continue;
    const { listed, rest } = leadingIndicators(line);
    for (const each of listed) values.listings.push({ ...each, note: rest || undefined });
    if (listed.length) listedLines++;
    // After a value, the rest of the line is a note, but what its author defanged is an indicator anywhere.
    const found = findCandidates(line).filter(({ end }, at, all) => at === 0 || end > (all[at - 1]?.end ?? 0));
    const taken = new Set(listed.map(({ indicator }) => indicator.value));
    let isUsed = listed.length > 0;
    for (const candidate of /\S\s+\S/.test(line) ? found : []) {
      const [reading] = resolveCandidate(candidate);
      if (!reading || reading.doubtful || taken.has(reading.indicator.value)) continue;
      const spelled = line.slice(candidate.start, candidate.end);
      const isDefanged = refang(spelled).isDefanged(0, spelled.length);
      const group = isDefanged ? values : REFERENCE.test(line) || listed.length ? references : mentions;
      group.listings.push({ indicator: reading.indicator, host: reading.host });
      if (group === mentions && !isUsed) proseLines++;
      isUsed = true;
    }
    if (!isUsed) skipValue(values, line);
  }
  // Above a list, a name in the title is its source. In a text that is mostly prose, the names are the point.
  mentions.ticked = proseLines > listedLines;
  return { format: isHostsFile ? 'Hosts file' : 'Plain text', groups: [values, mentions, references] };
}
