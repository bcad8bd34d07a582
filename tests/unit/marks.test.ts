import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Marks } from '../../utils/page/scanner/marks';

/** These marks are never painted, so the document only has to have a place for highlights. */
const document = { defaultView: { CSS: { highlights: new Map() }, Highlight: Set } };

const values = fc.subarray(['a.example', 'b.example', '192.0.2.1']);
const match = fc.record({ known: values, suspected: values }, { requiredKeys: ['known'] });
const step = fc.record({ action: fc.constantFrom('add', 'update', 'remove'), at: fc.nat(), match });

test("a frame's values are those of the marks that it has, whatever came and went", () => {
  fc.assert(
    fc.property(fc.array(step, { maxLength: 40, size: 'max' }), (steps) => {
      const marks = new Marks(document);
      for (const { action, at, match } of steps) {
        const mark = [...marks.all][at % marks.all.size];
        if (action === 'add') marks.add({ nodes: [] }, match);
        else if (mark) marks[action](mark, match);
        for (const [kind, found] of Object.entries(marks.values())) {
          const present = new Set([...marks.all].flatMap((each) => each[kind] ?? []));
          expect(found.toSorted()).toEqual([...present].sort());
        }
      }
    }),
  );
});
