// The reported e-mails of an export, with what the analyst said of them.

import type { MailFacts } from '../formats/mail-facts';
import { loadSaid } from '../matching/records/said';
import { type ValueRecord, verdictIn } from '../matching/records/store';
import { type Contents, nameMail, type ReportedMail } from './dossier';
import { describeRecord } from './prose';

/** A case keeps its name. A private window shows no notes. */
export async function withMails(contents: Contents, facts: MailFacts[], showsNotes: boolean): Promise<Contents> {
  const [first, ...others] = facts;
  if (!first) return contents;
  const records = await loadSaid(facts.map(({ id }) => id));
  const mails = facts.map((mail, at): ReportedMail => {
    const record = records[at] as ValueRecord;
    return {
      ...mail,
      verdict: verdictIn(record),
      reasons: (showsNotes && describeRecord(record)) || undefined,
    };
  });
  const title = others.length > 0 ? `${facts.length} reported e-mails` : nameMail(first);
  return { ...contents, mails, title: contents.case ? contents.title : title };
}
