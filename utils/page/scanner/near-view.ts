// The marks in and around what is on the screen, found without measuring any: from points across the window, walk a
// little way in both directions. That serves any number of panes, and a log that is one text node.
import type { Mark, Marks } from './marks';
import { windowOf } from './nodes';
import { marksFrom } from './order';
import { lookAt } from './pointer';

const COLUMNS = [0.1, 0.3, 0.5, 0.7, 0.9];
const ROWS = [0.1, 0.37, 0.63, 0.9];

/** From each point, in each direction. */
const MOST_MARKS = 200;
const MOST_NODES = 4000;

/** Each walk ends after so many marks that `counts` picks. */
export function marksNearView(marks: Marks, document: Document, counts: (mark: Mark) => unknown): Set<Mark> {
  const { innerWidth, innerHeight } = windowOf(document);
  const near = new Set<Mark>();
  const walkedFrom = new Set<Mark | undefined>();
  for (const [x, y] of COLUMNS.flatMap((column) => ROWS.map((row) => [column, row] as const))) {
    const { element, caret } = lookAt(document, { clientX: x * innerWidth, clientY: y * innerHeight });
    const node = caret?.offsetNode ?? element;
    if (!node) continue;
    // Between two characters, so that no mark starts there.
    const position = { node, offset: (caret?.offset ?? 0) - 0.5 };
    const [next] = marksFrom(marks, position, 1, MOST_NODES);
    if (next && walkedFrom.has(next)) continue;
    walkedFrom.add(next);
    for (const direction of [1, -1] as const) {
      let count = 0;
      for (const mark of marksFrom(marks, position, direction, MOST_NODES)) {
        near.add(mark);
        if (counts(mark) && ++count === MOST_MARKS) break;
      }
    }
  }
  return near;
}
