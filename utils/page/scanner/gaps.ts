// Why a page may not be read in full, and the limits behind that.

/** Why a page was not read in full, with what the user is told. */
export const GAP_TEXTS = {
  closed:
    'The browser keeps extensions out of this page, as it does with error pages, its add-on store and some PDF viewers.',
  pdf: `A PDF is not read in the browser's viewer. With it in a tab of its own, choose "Read in Spoor" in the popup.`,
  picture: 'What is drawn as a picture or on a large canvas is not read.',
  rows: 'A grid or an editor here holds only the rows near its view. The rest are read as you scroll to them.',
  off: 'A frame is not read, because Spoor is off for its site.',
  typing: 'What you are typing in is read once you leave it.',
  limit: 'This page is too large to read to its end, so the result is partial.',
  error: 'Spoor could not finish reading this page, so the result is partial. Reload the page to try again.',
};

export type Gap = keyof typeof GAP_TEXTS;

/** The gaps of a tab, from its frames' answers. The top frame comes first, and gives none if we are kept out of it. */
export const mergeGaps = (frames: ({ gaps: Gap[] } | undefined)[]): Gap[] =>
  frames[0] ? [...new Set(frames.flatMap((frame) => frame?.gaps ?? []))] : ['closed'];

export const PAGE_LIMITS = {
  /** Past either of these a frame is read no further, and the result is called partial. */
  characters: 20_000_000,
  finds: 200_000,
  /** The Page view is told what stands around the places in this much text, and around this many of them. */
  outlined: 5_000_000,
  placed: 50_000,
  /** With more known places than this, only those near the view are painted. */
  painted: 12_000,
};

export const CANDIDATES_PER_MESSAGE = 2000;
