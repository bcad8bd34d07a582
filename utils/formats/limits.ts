/** Far above any real feed. Past one of these a file is refused whole. */
export const LIMITS = {
  recordCharacters: 1_000_000,
  nesting: 32,
  records: 5_000_000,
  inflatedMegabytes: 8000,
};

/** How deep elements may lie within each other, in HTML and in the XML of an Office file. */
export const MARKUP_NESTING = 1000;

/** In all of a workbook's sheets, not counting rows and columns that are blank. */
export const WORKBOOK_CELLS = 20_000_000;
