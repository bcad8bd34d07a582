// What every kind of file is turned into. The text is searched whether or not it is on the screen.

/** Offsets into a part's text. */
export interface Span {
  start: number;
  end: number;
}

/** A span of a document, by the position of its part. */
export interface Spot extends Span {
  part: number;
}

/** A link, which is never live. Its span is the text that it covers, and is empty if it covers none. */
export interface PartLink extends Span {
  target: string;
}

/** A stretch of a document that is read and drawn as one: a PDF's page, a header, or some lines of a log. */
export interface Part {
  /** Where it is, as a row of the list says it: "p. 4", "Sheet Hashes", "Reply-To". */
  label?: string;
  /** Given if it starts a section of the file, such as a sheet. It may be empty. */
  heading?: string;
  /** A finer label, such as "line 12", for a place in the text. */
  labelAt?(offset: number): string | undefined;
  /** No value runs on from one part into the next. */
  text: string;
  /** Given where the format knows just which values the text holds, and the text is then not searched. A file's name has none. */
  values?: Span[];
  links?: PartLink[];
  /** Where a line ends that may or may not run on into the next. */
  doubtfulBreaks?: number[];
  /** Why a value that is only here starts unticked, such as "among the recipients". */
  untickedAs?: string;
}
