import { isoTimeIfAny } from '../base/time';
import { JSON_FORMAT } from '../formats/own-files';
import { jsonOfAnswers } from './answers';
import { certificateHashes } from './certificates';
import { type Dossier, exportedBy, type Item, itemFinder, noteOf, ownNoteOf, type ReportedMail } from './dossier';
import { verdictNoteOf } from './prose';

function jsonOfItem(item: Item, dossier: Dossier, certificates: Set<string>) {
  const { indicator, status, context, first, last, listings, isJoined, verdict, inCase } = item;
  const answers = jsonOfAnswers(item);
  return {
    ...indicator,
    status,
    context,
    firstSeen: isoTimeIfAny(first),
    lastSeen: isoTimeIfAny(last),
    sightings: listings.map(({ indicator: listed, port, reason, source, malware, actor, publication, note }) => ({
      listed: listed.value,
      port,
      reason,
      source: source.name,
      malware,
      actor,
      publication: publication && { ...publication, date: isoTimeIfAny(publication.date) },
      note,
    })),
    ...Object.assign({}, ...exportedBy(item).map(({ json }) => json)),
    ...(answers?.length && { answers }),
    note: noteOf(item, dossier),
    hashOf: certificates.has(indicator.value) ? 'certificate' : undefined,
    verdict: verdict && {
      kind: verdict.kind,
      by: 'analyst',
      author: verdict.name,
      at: isoTimeIfAny(verdict.at),
      on: verdict.value,
      note: verdictNoteOf(item, dossier),
    },
    inCase: inCase && { ...inCase, addedAt: isoTimeIfAny(inCase.addedAt) },
    isJoined,
  };
}

function jsonOfMail({ sentAt, receivedAt, verdict, links, ...mail }: ReportedMail, dossier: Dossier) {
  const findItem = itemFinder(dossier);
  return {
    ...mail,
    sentAt: isoTimeIfAny(sentAt),
    receivedAt: isoTimeIfAny(receivedAt),
    links: links.filter(({ value }) => findItem(value)),
    verdict: verdict && { kind: verdict.kind, by: 'analyst', author: verdict.name, at: isoTimeIfAny(verdict.at) },
  };
}

export function toJson(dossier: Dossier): string {
  const { title, tlp, coverage, page, raw } = dossier;
  const certificates = certificateHashes(dossier);
  const contents = {
    format: JSON_FORMAT,
    version: 1,
    title,
    exportedAt: isoTimeIfAny(dossier.at),
    tlp,
    sample: Boolean(dossier.sample),
    coverage,
    note: ownNoteOf(dossier),
    findings: dossier.findings?.map(({ text, isIndirect, at }) => ({ text, isIndirect, at: isoTimeIfAny(at) })),
    indicators: dossier.items.map((item) => jsonOfItem(item, dossier, certificates)),
    overlaps: dossier.overlaps?.map(({ hosts, ...overlap }) => ({
      ...overlap,
      hosts: hosts.map(({ value }) => value),
    })),
    raw,
    replies: dossier.replies,
    subject: dossier.subject?.value,
    page,
    case: dossier.case && {
      ...dossier.case,
      createdAt: isoTimeIfAny(dossier.case.createdAt),
      closedAt: isoTimeIfAny(dossier.case.closedAt),
    },
    mails: dossier.mails?.map((mail) => jsonOfMail(mail, dossier)),
    recipients: dossier.recipients,
    links: dossier.links?.map(({ from, kind, to }) => ({ from: from.value, kind, to: to.value })),
  };
  return `${JSON.stringify(contents, null, 2)}\n`;
}
