// A reported e-mail in Markdown: the verdict and its reasons, then the message, then each value with what is known of it.

import { isoTime } from '../base/time';
import { counted, joinParts, someOf } from '../base/wording';
import { VERDICT_LABELS, type VerdictKind, whoSaidInFile } from '../formats/verdict';
import { defang, defangHosts, defangValue } from '../indicators/defang';
import { TYPE_LABELS } from '../indicators/indicator';
import { describeFigures } from '../providers/wording';
import { linesOfAnswers } from './answers';
import {
  actorsOf,
  type Dossier,
  describeLookup,
  type Item,
  itemFinder,
  leadingOutcomeOf,
  malwareOf,
  noteOf,
  ownSectionsOf,
  publicationsOf,
  type ReportedMail,
} from './dossier';
import { bullets, code, escaped, quoted, section, table, text, withDetails } from './markdown-text';
import { describeVerdict, whoSaidWhen } from './prose';
import { RECIPIENT_QUERIES } from './queries/recipients';

/** Unlike `text`, it leaves the dot in a file's name. */
const words = (value: string) => escaped(defangHosts(value));

/** A verdict on some of its values may have been given for another message, so it stands for this one only if all have it. */
function describeMailVerdict({ verdict }: ReportedMail, items: Item[]) {
  if (verdict) return whoSaidWhen(verdict);
  const kind = items[0]?.verdict?.kind;
  const isOnAll = kind && items.length > 1 && items.every((item) => item.verdict?.kind === kind);
  const authors = someOf(items.map(({ verdict }) => verdict && whoSaidInFile(verdict)));
  return isOnAll ? `${VERDICT_LABELS[kind]}, by ${authors}, on all ${items.length} of its values` : 'None given yet';
}

/** What sources and analysts hold against its values. */
function countAgainst(items: Item[]) {
  const judged = (kind: VerdictKind) => items.filter(({ verdict }) => verdict?.kind === kind).length;
  const counts = {
    listed: items.filter(({ listings }) => listings.length > 0).length,
    'marked Malicious': judged('malicious'),
    'marked Suspicious': judged('suspicious'),
  };
  return Object.entries(counts).flatMap(([what, count]) =>
    count ? `${counted(count, 'value is', 'values are')} ${what}.` : [],
  );
}

function describeEvidence(item: Item, dossier: Dossier): string[] {
  const listed = item.listings.length > 0 && `Listed by ${publicationsOf(item)}`;
  const asked = leadingOutcomeOf(item);
  const note = noteOf(item, dossier);
  const own = [
    joinParts(listed, malwareOf(item), actorsOf(item)),
    describeVerdict(item, dossier),
    note && `Note: ${note}`,
    item.isMutedOnlyByHost && item.host && 'Others use this host, so block the value and not the host',
    asked &&
      joinParts(
        `The service${item.host ? ', on its host' : ''}: ${describeFigures([asked])}`,
        asked.answer?.hasData ? describeLookup(item) : asked.failure?.message,
      ),
    ...ownSectionsOf(item).map(({ title, text: said }) => `${title}: ${said}`),
  ];
  return [...own.flatMap((line) => (line ? text(line) : [])), ...linesOfAnswers(item).map(escaped)];
}

function describeMessage(mail: ReportedMail, { recipients }: Dossier) {
  const { subject, senders, sentAt, receivedAt, messageId, results, origin, isQuoted } = mail;
  const unknown = isQuoted ? 'Not known, as an ordinary forward loses it' : 'Not stated';
  const checks = results.map(({ method, result, domain }) => `${method} ${result}${domain ? ` for ${domain}` : ''}`);
  const rows = [
    ['Subject', words(subject)],
    ...senders.map(({ header, name, address }) => [
      escaped(header),
      [name && words(name), address && code(defangValue(address))].filter(Boolean).join(' '),
    ]),
    ['Recipients', recipients?.map((each) => code(defangValue(each))).join(', ') ?? ''],
    ['Sent', sentAt ? isoTime(sentAt) : ''],
    ['Received', receivedAt ? isoTime(receivedAt) : ''],
    ['Message-ID', messageId ? code(messageId) : ''],
    ['Authentication', words(checks.join(', ') || unknown)],
    [
      'Origin',
      origin
        ? joinParts(
            code(defangValue(origin.address)),
            origin.service && words(`a server of ${origin.service}, which others use too`),
          )
        : unknown,
    ],
  ];
  return table(
    ['Field', 'Value'],
    rows.filter(([, value]) => value),
  );
}

/** The blocks of a ticket, under headings of this level, and the items that they tell of. */
export function writeTicket(mail: ReportedMail, dossier: Dossier, level: number) {
  const findItem = itemFinder(dossier);
  const told = new Set<Item>();

  /** Nothing, unless the value is ticked. */
  function entry(value: string, about: string): string[] {
    const item = findItem(value);
    if (!item || told.has(item)) return [];
    told.add(item);
    return [withDetails(`${code(defang(item.indicator))} · ${words(about)}`, describeEvidence(item, dossier))];
  }

  const senders = [
    ...mail.senders.flatMap(({ header, address }) => entry(address, header)),
    ...(mail.origin ? entry(mail.origin.address, 'The address that it came from') : []),
  ];
  const links = mail.links.flatMap(({ value, where, remarks }) => entry(value, joinParts(where, ...remarks)));
  const unticked = mail.links.filter(({ value }) => !findItem(value)).length;
  const attachments = mail.attachments.map(({ name, summary, hashes }) => {
    const own = hashes.flatMap((hash) => entry(hash, TYPE_LABELS[findItem(hash)?.indicator.type ?? 'md5']));
    return withDetails(
      words(joinParts(name || 'No name', summary)),
      own.map((line) => line.replaceAll('\n', '\n  ')),
    );
  });
  const phones = mail.phones.map(({ number, where }) => `${code(number)} · ${words(where)}`);
  const signs = [...countAgainst([...told]), ...mail.signs];
  const query = RECIPIENT_QUERIES.kql.write([mail], dossier);
  const blocks = [
    `**Verdict: ${words(describeMailVerdict(mail, [...told]))}**`,
    ...(mail.reasons ? [quoted(mail.reasons)] : []),
    ...section('What speaks against it', bullets(signs.map(words)), level),
    ...section('Message', describeMessage(mail, dossier), level),
    ...section('Sender', bullets(senders), level),
    ...section(
      'Links',
      bullets([
        ...links,
        ...(unticked ? [`${counted(unticked, links.length ? 'other link' : 'link')} left out as unticked`] : []),
      ]),
      level,
    ),
    ...section('Attachments', bullets(attachments), level),
    ...section('Telephone numbers', bullets(phones), level),
    ...section('Who else got it', query && `In Defender or Sentinel:\n\n\`\`\`kusto\n${query}\`\`\``, level),
    ...section('Not read', bullets(mail.gaps.map(words)), level),
  ];
  return { blocks, told };
}
