// Keeps track of the heading that a line of a text is under.

import { valuesIn } from '../../../formats/cell-values';
import { roleOf } from '../../../indicators/context/labels';
import type { Label } from '../cells';
import { labelWithin, speaksForAll } from '../cells';

const NO_HEADING: Label = { title: 'Indicators', names: [], kind: 'text' };
const SIGNATURE: Label = { title: 'Signature', names: ['signatory'], kind: 'text' };

const LONGEST_HEADING = 80;
const MOST_WORDS_IN_COMMENT_HEADING = 4;
const LINES_IN_SIGNATURE = 6;
const FAREWELL = /^(?:(?:many )?thanks|thank you|cheers|sincerely|(?:best |kind )?regards),$/i;

const nameIn = (line: string) => line.replace(/^[\s#=*_[]+/, '').replace(/[\s:=*_\]#]{0,20}$/, '');

function isPlainHeading(line: string, isAfterBreak: boolean) {
  if (line.length > LONGEST_HEADING || !/^(?:[\p{L}[]|=+ |\*\*)/u.test(line)) return false;
  const isMarked = /:\**$|^=+ /.test(line) || /^[\p{Lu}\d &/()-]+$/u.test(line);
  const standsOut = isMarked || (isAfterBreak && !/[.,\\]|: /.test(line));
  return standsOut && !valuesIn(line).length;
}

/** A feed's comments change with each edition, so one is a heading only if it is Markdown's or has a known name. */
function isCommentHeading(line: string) {
  if (line.length > LONGEST_HEADING || valuesIn(line).length) return false;
  if (/^#{2,6} /.test(line)) return true;
  const name = nameIn(line);
  const isField = name.includes(': ');
  return !isField && name.split(' ').length <= MOST_WORDS_IN_COMMENT_HEADING && roleOf(name) !== undefined;
}

export class Headings {
  label = NO_HEADING;
  /** The open Markdown heading, such as `## References`, that speaks for its subheadings and tables too. */
  section?: { name: string; level: number };
  private signatureLinesLeft = 0;

  /** Whether the line is a heading, which then labels the lines after it. */
  took(line: string, isAfterBreak: boolean) {
    if (FAREWELL.test(line)) {
      this.label = SIGNATURE;
      this.signatureLinesLeft = LINES_IN_SIGNATURE;
      return true;
    }
    if (this.label === SIGNATURE) {
      if (this.signatureLinesLeft-- > 0) return false;
      this.open('');
    }
    const isHeading = isPlainHeading(line, isAfterBreak);
    if (isHeading) this.open(nameIn(line));
    return isHeading;
  }

  /** A line that starts with `#` ends the heading above it, and may be one itself, unless it only goes on a comment. */
  takeComment(line: string, isAfterComment: boolean) {
    const level = line.search(/[^#]|$/);
    const name = (level > 1 || !isAfterComment) && isCommentHeading(line) ? nameIn(line) : '';
    if (this.section && level <= this.section.level) this.section = undefined;
    this.open(name);
    if (level > 1 && speaksForAll(name)) this.section ??= { name, level };
  }

  private open(name: string) {
    const label: Label = name ? { title: `Under "${name}"`, names: [name], kind: 'text' } : NO_HEADING;
    this.label = labelWithin(label, this.section?.name);
  }
}
