// Where a PDF's actions lead, which pdf.js tells only for links. scripts/pdf-assets.ts copies the function into pdf.js's
// thread, so it may use nothing from outside itself. The build loads this file, so it must not import pdf.js.

/** What is used of pdf.js's dictionaries. */
interface Dictionary {
  getRawEntries(): Iterable<[string, unknown]>;
  /** Follows references, also those within an array. It throws if one is damaged. */
  getArray(key: string): unknown;
}

/** The addresses, files and commands that actions and bookmarks name. */
export interface ActionTexts {
  /** The targets of links, which the pages list too if they lead to the web or to a mailbox. */
  ofLinks: string[];
  others: string[];
}

export function actionTexts(catalog: Dictionary): ActionTexts {
  const leadsOn = /^(?:OpenAction|AA|A|Next|Outlines|First|Pages|Kids|Annots|AcroForm|Fields|Win|F)$/;
  const namesTarget = /^(?:URI|F|UF|P)$/;
  const [ofLinks, others] = [new Set<string>(), new Set<string>()];
  /** Each with the key that led to it, or with `link` for the action of a link. */
  const reached = new Map([[catalog, '']]);
  const isDictionary = (value: unknown): value is Dictionary => Boolean((value as Dictionary | null)?.getRawEntries);

  function entryIn(dictionary: Dictionary, key: string) {
    try {
      return dictionary.getArray(key);
    } catch {
      return undefined;
    }
  }

  for (const [dictionary, origin] of reached) {
    const isLink = origin === 'Annots' && (entryIn(dictionary, 'Subtype') as { name?: string })?.name === 'Link';
    for (const [key] of dictionary.getRawEntries()) {
      // The keys of `AA` are events, such as opening a page.
      const isFollowed = origin === 'AA' || leadsOn.test(key);
      const isText = namesTarget.test(key);
      const texts = origin === 'link' && key === 'URI' ? ofLinks : others;
      for (const value of isFollowed || isText ? [entryIn(dictionary, key)].flat() : []) {
        // A string in UTF-16 has a mark, and a zero before each Latin letter.
        if (isText && typeof value === 'string') texts.add(value.replace(/^\xfe\xff/, '').replaceAll('\0', ''));
        if (isFollowed && isDictionary(value) && !reached.has(value))
          reached.set(value, isLink && key === 'A' ? 'link' : key);
      }
    }
  }
  return { ofLinks: [...ofLinks], others: [...others] };
}
