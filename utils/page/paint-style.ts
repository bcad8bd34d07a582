/** Known indicators, a range each. The name is a public seam. */
export const KNOWN_HIGHLIGHT = 'spoor-known';

/** The one that the user last went to. */
export const CURRENT_HIGHLIGHT = 'spoor-current';

/** Both colours are set, so it reads on any page, and the underline means that colour is not the only sign. */
export const PAINT_STYLE = `
::highlight(${KNOWN_HIGHLIGHT}) { background-color: #ffdcd8 !important; color: #8f130b !important; text-decoration: underline 2px #d92d20 !important; }
::highlight(${CURRENT_HIGHLIGHT}) { background-color: #0b6b72 !important; color: #fff !important; }`;
