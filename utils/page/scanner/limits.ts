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
