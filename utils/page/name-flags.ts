// What the spelling of a host gives away: that it is punycode, or that it is made to be mistaken for another.
// Names are compared by their owner's label: `paypal` in `www.paypal.com`.

import { toUnicode } from 'punycode/';
import confusables from 'unhomoglyph/data.json';
import { entryOf } from '../base/maps';
import { forEachInBatches } from '../base/slices';
import { joinParts } from '../base/wording';
import { canonicalHost, registrableDomain } from '../indicators/canonical';
import { defang } from '../indicators/defang';
import { HARMLESS_NAMES } from '../matching/harmless-names';

/** A mail shows a few names. A page with more than this is a list of them. */
const MOST_SHOWN_NAMES = 2000;
/** Shorter labels are alike by chance: `mail` and `mall`, or `cisco` and `disco`. */
const SHORTEST_TWIN = 5;
const SHORTEST_MISSPELT = 6;
/** With a digit for a letter, as in `z00m`. */
const SHORTEST_ODD_TWIN = 4;
/** A popular name has nothing to do with the document, so more names are a slip away from it: `goggle`, `media`. */
const SHORTEST_POPULAR_MISSPELT = 8;

const PROTOTYPES: Record<string, string | undefined> = confusables;

/** Each character as the one that it is mistaken for, by Unicode's data: `m` gives `rn`, and a Cyrillic `а` gives `a`. */
const toPrototypes = (label: string) => label.replace(/./gu, (each) => PROTOTYPES[each] ?? each);

/** Equal for labels that look the same. Accents are easily missed, and a link's text may write `i` as `I`. */
const toSkeleton = (label: string) =>
  toPrototypes(label.normalize('NFD')).replace(/\p{M}/gu, '').toLowerCase().replaceAll('i', 'l').replaceAll('vv', 'w');

function readable(name: string) {
  try {
    return toUnicode(name);
  } catch {
    // Some browsers let a label through that starts as punycode and is none.
    return name;
  }
}

interface Name {
  owner: string;
  label: string;
}

function parseName(host: string): Name {
  const owner = registrableDomain(host) ?? host;
  return { owner, label: readable(owner).replace(/\..*/, '') };
}

const POPULAR = new Set(
  [...HARMLESS_NAMES.keys()]
    .filter((name) => canonicalHost(name)?.type === 'domain')
    .map((name) => parseName(name).owner),
);

/** Of two names that are alike, the odder is the copy. */
function oddness({ owner, label }: Name) {
  if (POPULAR.has(owner)) return 0;
  return /[^ -~]/.test(label) ? 3 : 1 + Number(/[\d-]/.test(label));
}

const eachPlace = (label: string, edit: (before: string, after: string) => string, more = 0) =>
  Array.from({ length: label.length + more }, (_, at) => edit(label.slice(0, at), label.slice(at)));

/** `?` stands for any one character, so two labels share a key if one is changed, added or left out. */
const editKeys = (label: string) => [
  ...eachPlace(label, (before, after) => `${before}?${after.slice(1)}`),
  ...eachPlace(label, (before, after) => `${before}?${after}`, 1),
];

const swaps = (label: string) =>
  eachPlace(label, (before, after) => before + after.charAt(1) + after.charAt(0) + after.slice(2), -1);

/** `node1` and `node2` are a series. */
const areNumbered = (a: string, b: string) =>
  /\d/.test(a) && /\d/.test(b) && a.replace(/\d/g, '') === b.replace(/\d/g, '');

/** What a document says of its hosts. */
interface Hosts {
  /** Named in its text, or in that of its links. */
  shown: string[];
  /** Named in passing, as a real company is. */
  vouched: string[];
  /** Listed, defanged or given as indicators. Nothing is a copy of one of these, or of one that its sentence suspects. */
  accused: string[];
  suspected: string[];
  /** The user's. */
  own: string[];
}

/** The names that may be copied. A look-up costs the same however many there are. */
export class Originals {
  readonly #twins = new Map<string, Name>();
  readonly #misspelt = new Map<string, Name>();
  readonly #shown = new Set<string>();
  readonly #names = new Map<string, Name>();
  /** These four hold owners. The real ones are never called copies. */
  readonly #real = new Set(POPULAR);
  readonly #named = new Set<string>();
  readonly #vouched = new Set<string>();
  readonly #accused = new Set<string>();

  static async among({ shown, suspected, vouched, accused, own }: Hosts) {
    const originals = new Originals();
    const suspects = new Set<string>();
    await originals.#addOwners(own, originals.#real);
    await originals.#addOwners(shown, originals.#named);
    await originals.#addOwners(vouched, originals.#vouched);
    await originals.#addOwners(accused, originals.#accused);
    await originals.#addOwners(suspected, suspects);
    for (const name of [...POPULAR].map(parseName)) originals.#add(name, SHORTEST_POPULAR_MISSPELT);
    const first = new Set<string>();
    for (const host of [...own, ...shown]) if (first.size < MOST_SHOWN_NAMES) first.add(host);
    await forEachInBatches([...first].map(parseName), (name) => {
      const isNoOriginal = originals.#accused.has(name.owner) || suspects.has(name.owner);
      if (isNoOriginal && !originals.#real.has(name.owner)) return;
      originals.#shown.add(name.owner);
      originals.#add(name, SHORTEST_MISSPELT);
    });
    return originals;
  }

  #addOwners(hosts: string[], owners: Set<string>) {
    return forEachInBatches(hosts, (host) => owners.add(this.#parseName(host).owner));
  }

  #parseName(host: string) {
    return entryOf(this.#names, host, () => parseName(host));
  }

  /** Two names that are a slip apart are each as like the other, so only the document can tell which is the copy. */
  #isShownAsCopy(copy: Name, { owner }: Name) {
    if (this.#real.has(owner) || this.#accused.has(copy.owner)) return true;
    return this.#vouched.has(owner) && !this.#named.has(copy.owner);
  }

  #add(name: Name, shortestMisspelt: number) {
    keepPlainest(this.#twins, toSkeleton(name.label), name);
    if (name.label.length < shortestMisspelt) return;
    for (const key of [...editKeys(name.label), ...swaps(name.label)]) keepPlainest(this.#misspelt, key, name);
  }

  /** The owner that `host` looks like. Only a link's target is compared for a slip of one letter, or a borrowed part. */
  imitatedBy(host: string, isLinked: boolean): string | undefined {
    const name = this.#parseName(host);
    const { label } = name;
    if (this.#real.has(name.owner)) return;
    const isAlike = (original?: Name): original is Name =>
      original !== undefined && original.label !== label && !areNumbered(original.label, label);
    const isCopyOf = (original?: Name) => isAlike(original) && this.#isShownAsCopy(name, original);
    const twin = this.#twins.get(toSkeleton(label));
    const shortest = /\d/.test(label) ? SHORTEST_ODD_TWIN : SHORTEST_TWIN;
    const isOdderTwin = isAlike(twin) && oddness(twin) < oddness(name);
    if ((isOdderTwin || isCopyOf(twin)) && (label.length >= shortest || /[^ -~]/.test(label))) return twin?.owner;
    if (!isLinked) return;
    const misspelt = [label, ...editKeys(label)].map((key) => this.#misspelt.get(key)).find(isCopyOf);
    return misspelt?.owner ?? this.#wordIn(label) ?? this.#borrowedBy(host, name.owner);
  }

  /** `northbank-login` has a shown name for one of its words, and `paypa1-login` a twin of a popular one. */
  #wordIn(label: string) {
    for (const word of label.split('-')) {
      const twin = word !== label && word.length >= SHORTEST_MISSPELT && this.#twins.get(toSkeleton(word));
      if (twin && (twin.label !== word || this.#shown.has(twin.owner))) return twin.owner;
    }
  }

  /** `bank.example.login.test` starts with a name that is not its owner's. */
  #borrowedBy(host: string, owner: string) {
    const labels = host.slice(0, -owner.length).split('.');
    return labels
      .flatMap((_, at) => [2, 3].map((count) => labels.slice(at, at + count).join('.')))
      .find((name) => name !== owner && (this.#shown.has(name) || POPULAR.has(name)));
  }
}

function keepPlainest(names: Map<string, Name>, key: string, name: Name) {
  const kept = names.get(key);
  if (!kept || oddness(name) < oddness(kept)) names.set(key, name);
}

export interface NameFlag {
  /** How a browser may show it, if it is punycode. */
  unicode?: string;
  /** Why it is a look-alike. An honest international name has no reason. */
  reason?: string;
}

/** The scripts that share shapes. Latin beside Chinese, Japanese, Korean, Arabic or Thai is usual and fools nobody. */
const SCRIPTS = ['Latin', 'Cyrillic', 'Greek', 'Armenian', 'Georgian', 'Cherokee', 'Coptic', 'Lisu'].map((name) => ({
  name,
  letter: new RegExp(`\\p{Script=${name}}`, 'u'),
}));

/** Where a name in such a script is at home: under a suffix that is not Latin, or that of a country which writes it. */
const HOME_SUFFIX = /\.(?:xn--[^.]+|ru|su|ua|by|bg|kz|kg|uz|mk|rs|mn|gr|cy|am|ge)$/;

function trickIn(label: string, host: string) {
  const scripts = SCRIPTS.filter(({ letter }) => letter.test(label)).map(({ name }) => name);
  const [script] = scripts;
  if (scripts.length > 1) return `Mixes ${scripts.join(' and ')} letters`;
  const passesForLatin = script && script !== 'Latin' && /^[a-z\d-]+$/i.test(toPrototypes(label));
  return passesForLatin && !HOME_SUFFIX.test(host) ? `Its ${script} letters pass for Latin ones` : undefined;
}

const defangName = (value: string) => defang({ type: 'domain', value });

export function flagHost(host: string, originals: Originals, isLinked: boolean): NameFlag | undefined {
  const unicode = /(?:^|\.)xn--/.test(host) ? readable(host) : undefined;
  const imitated = originals.imitatedBy(host, isLinked);
  const trick = unicode
    ?.split('.')
    .map((label) => trickIn(label, host))
    .find(Boolean);
  const reason = joinParts(imitated && `Resembles ${defangName(readable(imitated))}`, trick) || undefined;
  return unicode || reason ? { unicode: unicode && defangName(unicode), reason } : undefined;
}

export const flagLabel = ({ reason }: NameFlag) => (reason ? 'Look-alike' : 'Punycode');

export const flagDetail = ({ unicode, reason }: NameFlag) =>
  joinParts(unicode && `${reason ? 'Punycode for' : 'Reads as'} ${unicode}`, reason);
