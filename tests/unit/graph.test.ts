import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { layOut } from '../../utils/evidence/graph/layout';
import {
  buildGraph,
  findNodes,
  labelOf,
  lookOf,
  neighboursIn,
  withoutWeakLinks,
} from '../../utils/evidence/graph/model';
import { canonical, withHost } from '../../utils/indicators/canonical';
import { TRAIT_KINDS } from '../../utils/providers/sections/traits';

const NO_TRAITS = Object.fromEntries(TRAIT_KINDS.map((kind) => [kind, []]));

/** Without `traits` it has no result. */
function member(text, traits, standing) {
  const value = { ...withHost(canonical(text).indicator), status: 'unlisted', hits: [], ...standing };
  return {
    value,
    answers: traits && [{ question: value.indicator, hasData: true, traits: { ...NO_TRAITS, ...traits } }],
  };
}

const many = (count, make) => Array.from({ length: count }, (_, at) => make(at));
const linksOf = ({ links }) => links.map(({ source, target, strength }) => `${source} > ${target}, ${strength}`);
const nodeOf = (...given) => buildGraph([member(...given)]).nodes[0];

function laidOut(graph, earlier) {
  const work = layOut(graph, earlier);
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}

describe('nodes and links', () => {
  test('hosts join through what they share, and what one alone has is left out', () => {
    const graph = buildGraph([
      member('a.example', { certificate: ['c1', 'own'], jarm: ['j1'] }),
      member('b.example', { certificate: ['c1'] }),
      member('c.example', { jarm: ['j1'] }),
    ]);
    const strong = ['a.example > certificate c1, strong', 'b.example > certificate c1, strong'];
    expect(linksOf(graph)).toEqual([...strong, 'a.example > jarm j1, weak', 'c.example > jarm j1, weak']);
    expect(linksOf(withoutWeakLinks(graph))).toEqual(strong);
    expect(withoutWeakLinks(graph).nodes.map(({ id }) => id)).toEqual([
      'a.example',
      'b.example',
      'c.example',
      'certificate c1',
    ]);
  });

  test('a value that is also a trait or a host is one node, with one link to each neighbour', () => {
    const graph = buildGraph([
      member('https://a.example/x'),
      member('a.example', { address: ['192.0.2.1'] }),
      member('192.0.2.1', { address: ['192.0.2.1', '192.0.2.2'] }),
      member('192.0.2.2', { address: ['192.0.2.2', '192.0.2.1'] }),
    ]);
    expect(graph.nodes).toHaveLength(4);
    expect(linksOf(graph)).toEqual([
      '192.0.2.2 > 192.0.2.1, moderate',
      'a.example > 192.0.2.1, moderate',
      'https://a.example/x > a.example, moderate',
    ]);
  });

  test('many certificates of the same hosts are one node, but addresses stay apart', () => {
    const traits = { certificate: many(4, (at) => `c${at}`), address: many(4, (at) => `192.0.2.${at + 1}`) };
    const { nodes } = buildGraph([member('a.example', traits), member('b.example', traits)]);
    expect(nodes.slice(2).map((node) => labelOf(node).join(' '))).toEqual([
      'Certificate × 4',
      ...many(4, (at) => `Address 192[.]0[.]2[.]${at + 1}`),
    ]);
  });

  test('500 hosts on one certificate need 500 links', () => {
    expect(buildGraph(many(500, (at) => member(`h${at}.example`, { certificate: ['c'] }))).links).toHaveLength(500);
  });
});

describe('names and looks', () => {
  test.each([
    ['known', undefined, 'known'],
    ['known', 'malicious', 'malicious'],
    ['known', 'suspicious', 'known'],
    ['unlisted', 'suspicious', 'suspicious'],
    ['muted', 'benign', 'muted'],
    ['related', undefined, 'related'],
  ])('%s with the verdict %s looks %s', (status, kind, look) => {
    expect(lookOf(nodeOf('a.example', {}, { status, verdict: kind && { kind } }))).toBe(look);
  });

  test('a long label is defanged and keeps both ends', () => {
    expect(labelOf(nodeOf(`https://a.example/${'x'.repeat(99)}/invoice.zip`))).toEqual([
      'hxxps://a[.]exam…xxxx/invoice.zip',
    ]);
  });

  test.each([
    [' B[.]Example', ['b.example', 'ab.example', 'https://b.example/X']],
    ['b(dot)example', ['b.example', 'ab.example', 'https://b.example/X']],
    ['hxxps://b[.]example/X', ['https://b.example/X']],
    ['ssh', ['ssh SHA256:Key']],
    ['sha256:key', ['ssh SHA256:Key']],
    ['nowhere', []],
  ])('a search for "%s"', (text, ids) => {
    const traits = { ssh: ['SHA256:Key'] };
    const graph = buildGraph([
      member('ab.example', traits),
      member('b.example', traits),
      member('https://b.example/X'),
    ]);
    expect(findNodes(graph.nodes, text).map(({ id }) => id)).toEqual(ids);
  });
});

describe('the layout', () => {
  const campaign = (name, size) => many(size, (at) => member(`${name}${at}.example`, { certificate: [name] }));

  test('any graph has one layout in whatever order it comes, with no node on another', () => {
    const some = fc.subarray(['1', '2', '3', '4', '5', '6'], { maxLength: 2 });
    const results = fc.array(fc.option(fc.record({ certificate: some, jarm: some })), { maxLength: 30, size: 'max' });
    const property = fc.property(results, (all) => {
      const members = all.map((traits, at) => member(`h${at}.example`, traits ?? undefined));
      const graph = buildGraph(members);
      const { places } = laidOut(graph);
      expect(laidOut(buildGraph(members.toReversed())).places).toEqual(places);
      const points = graph.nodes.map(({ id }) => places.get(id));
      const isApart = (a, b) => a === b || Math.abs(a.x - b.x) > 110 || Math.abs(a.y - b.y) > 50;
      expect(points.filter((a) => !points.every((b) => isApart(a, b)))).toEqual([]);
    });
    fc.assert(property, { seed: 1, numRuns: 20 });
  });

  test('in small clusters, links keep clear of the nodes that they do not join', () => {
    const result = fc.record({ certificate: fc.subarray(['1', '2', '3'], { minLength: 1 }) });
    const samples = fc.sample(fc.array(result, { minLength: 3, maxLength: 6 }), { seed: 1, numRuns: 20 });
    const passed = samples.flatMap((results) => {
      const graph = buildGraph(results.map((traits, at) => member(`h${at}.example`, traits)));
      const { places } = laidOut(graph);
      return graph.links.flatMap(({ source, target }) => {
        const [from, to] = [places.get(source), places.get(target)];
        const steps = many(50, (at) => [from.x + ((to.x - from.x) * at) / 50, from.y + ((to.y - from.y) * at) / 50]);
        const isNear = ({ x, y }) => steps.some((step) => Math.hypot(step[0] - x, step[1] - y) < 20);
        return [...places].filter(([id, place]) => id !== source && id !== target && isNear(place));
      });
    });
    expect(passed).toHaveLength(0);
  });

  test.each([3, 5, 12, 40])('%i clusters fill a screen, not a column or a row', (count) => {
    const { places } = laidOut(buildGraph(many(count, (at) => campaign(`c${at}-`, 10)).flat()));
    const [width, height] = ['x', 'y'].map((axis) => Math.max(...[...places.values()].map((place) => place[axis])));
    expect(width / height).toBeGreaterThan(1.1);
    expect(width / height).toBeLessThan(3);
  });

  test('a cluster keeps its shape when another grows', () => {
    const shapeIn = ({ places }) =>
      many(5, (at) =>
        ['x', 'y'].map((axis) => Math.round(places.get(`a${at}.example`)[axis] - places.get('certificate a')[axis])),
      );
    const before = laidOut(buildGraph([...campaign('a', 5), ...campaign('b', 3)]));
    before.places.get('a0.example').x += 300;
    expect(shapeIn(laidOut(buildGraph([...campaign('a', 5), ...campaign('b', 9)]), before))).toEqual(shapeIn(before));
  });

  test('what joins nothing is shelved by the reason', () => {
    const graph = buildGraph([
      member('a.example', {}),
      member('b.example'),
      member('c.example'),
      member('ab'.repeat(32)),
    ]);
    expect(neighboursIn(graph).size).toBe(0);
    expect(laidOut(graph).captions.map(({ text }) => text)).toEqual([
      'Joined to nothing · 1',
      'No result yet · 2',
      'Hashes and ranges · 1',
    ]);
  });
});
