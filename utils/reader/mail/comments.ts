/**
 * The header with its comments and quoted strings blanked, and of the same length. A sender chooses some of the words
 * in them, and could so plant a result or a relay: `spf=fail (from "a; dkim=pass"@bad.example)`.
 */
export function withoutComments(header: string): string {
  let depth = 0;
  let isQuoted = false;
  return header.replace(/\\.|[()"]|[^()"\\]+/gs, (piece) => {
    const wasInside = depth > 0 || isQuoted;
    if (piece === '"' && depth === 0) isQuoted = !isQuoted;
    else if (piece === '(' && !isQuoted) depth++;
    else if (piece === ')' && !isQuoted && depth > 0) depth--;
    return wasInside || depth > 0 || isQuoted ? ' '.repeat(piece.length) : piece;
  });
}
