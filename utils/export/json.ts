import { isoTime } from '../base/time';
import { JSON_FORMAT } from '../formats/own-files';
import { certificateHashes } from './certificates';
import { type Dossier, type Item, noteOf, ownNoteOf } from './dossier';
import { registrationJson } from './registration';
import { verdictNoteOf } from './verdict';

const when = (time?: number) => (time ? isoTime(time) : undefined);

function jsonOfItem(item: Item, dossier: Dossier, certificates: Set<string>) {
  const { indicator, status, context, first, last, listings, lookup, registration, verdict, inCase } = item;
  return {
    ...indicator,
    status,
    context,
    firstSeen: when(first),
    lastSeen: when(last),
    sightings: listings.map(({ indicator: listed, port, reason, source, malware, actor, publication, note }) => ({
      listed: listed.value,
      port,
      reason,
      source: source.name,
      malware,
      actor,
      publication: publication && { ...publication, date: when(publication.date) },
      note,
    })),
    lookup: lookup && { ...lookup, fetchedAt: when(lookup.fetchedAt) },
    note: noteOf(item, dossier),
    hashOf: certificates.has(indicator.value) ? 'certificate' : undefined,
    registration: registration && registrationJson(registration),
    verdict: verdict && {
      kind: verdict.kind,
      by: 'analyst',
      at: when(verdict.at),
      on: verdict.value,
      note: verdictNoteOf(item, dossier),
    },
    inCase: inCase && { ...inCase, addedAt: when(inCase.addedAt) },
  };
}

export function toJson(dossier: Dossier): string {
  const { title, tlp, coverage, page, raw } = dossier;
  const certificates = certificateHashes(dossier);
  const contents = {
    format: JSON_FORMAT,
    version: 1,
    title,
    exportedAt: when(dossier.at),
    tlp,
    sample: Boolean(dossier.sample),
    coverage,
    note: ownNoteOf(dossier),
    findings: dossier.findings?.map(({ text, isIndirect, at }) => ({ text, isIndirect, at: when(at) })),
    indicators: dossier.items.map((item) => jsonOfItem(item, dossier, certificates)),
    overlaps: dossier.overlaps?.map(({ hosts, ...overlap }) => ({
      ...overlap,
      hosts: hosts.map(({ value }) => value),
    })),
    raw,
    subject: dossier.subject?.value,
    page,
    case: dossier.case && { ...dossier.case, createdAt: when(dossier.case.createdAt) },
    links: dossier.links?.map(({ from, kind, to }) => ({ from: from.value, kind, to: to.value })),
  };
  return `${JSON.stringify(contents, null, 2)}\n`;
}
