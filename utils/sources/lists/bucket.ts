// The labels of a file, each with all that was found under it.

import { entryOf } from '../../base/maps';
import { wordsOf } from '../../base/wording';
import { type Mark, namesIndicators, type Role, roleOf, roleOfPlace } from '../../indicators/context/labels';
import type { Listing } from '../listing';
import type { Label, Sheet } from './cells';
import type { Reason } from './limits';

/** One value, and how it stood in the file. */
export interface Find {
  listing: Listing;
  isDefanged: boolean;
  isMention: boolean;
  aside?: Reason;
  mark?: Mark;
  /** Every bucket that lists a value in its row, if there are several. */
  company?: Bucket[];
  /** Whether it is a URL on a host that its row lists too. */
  isOnListedHost?: boolean;
}

/** A label, and all that was under it. */
export interface Bucket {
  title: string;
  kind: Label['kind'];
  role?: Role;
  isNamed: boolean;
  isPartOfText: boolean;
  isOfCertificates: boolean;
  finds: Find[];
  /** Its cells that are not blank, and those of them that list a value. */
  filled: number;
  listing: number;
}

/** Past this many, further labels are told apart only by their role. */
const MOST_BUCKETS = 500;
const MOST_WORDS_IN_HEADING = 8;

/** "Campaign two" names a part of a list. A sentence, or a heading about a publication, may lead to a citation. */
const namesPart = (heading: string) =>
  heading !== '' &&
  heading.split(' ').length <= MOST_WORDS_IN_HEADING &&
  !/blog|report|post|article|available|publi/i.test(heading);

export class Buckets {
  private readonly byTitle = new Map<string, Bucket>();
  private readonly companies = new Map<string, Bucket[]>();

  get all() {
    return [...this.byTitle.values()];
  }

  findOrAdd({ title: own, names, kind }: Label, sheet: Sheet): Bucket {
    const wanted = sheet.name ? `${sheet.name}: ${own}` : own;
    const known = this.byTitle.get(wanted);
    if (known) return known;
    const [name = '', ...outerNames] = names;
    const role = roleOfPlace([name, ...outerNames, sheet.name ?? '']);
    const title = this.byTitle.size < MOST_BUCKETS ? wanted : `Other places (${role ?? kind})`;
    return entryOf(this.byTitle, title, () => ({
      title,
      kind,
      role,
      isNamed: Boolean(name),
      isPartOfText: kind === 'text' && namesPart(name),
      isOfCertificates: /cert|x\.?509/i.test(names.slice(0, 2).join()),
      finds: [],
      filled: 0,
      listing: 0,
    }));
  }

  /** A prefix that means something is a label of its own. `URL:` does not overrule a field, or a heading of references. */
  afterPrefix(prefix: string, outer: Bucket, sheet: Sheet): Bucket {
    const role = outer.kind === 'rest' ? undefined : roleOf(prefix);
    const outerPrevails = outer.kind !== 'text' || outer.role === 'allowed' || outer.role === 'reference';
    if (!role || (namesIndicators(role) && outerPrevails)) return outer;
    const bucket = this.findOrAdd({ title: `After "${wordsOf(prefix)}"`, names: [prefix], kind: outer.kind }, sheet);
    bucket.filled++;
    bucket.listing++;
    return bucket;
  }

  /** The same array for the same buckets, or nothing if there is only one. */
  shareCompany(buckets: Bucket[]): Bucket[] | undefined {
    if (buckets.every((bucket) => bucket === buckets[0])) return;
    return entryOf(this.companies, buckets.map(({ title }) => title).join('\n'), () => [...new Set(buckets)]);
  }
}
