// The order of the folders. A folder imports only from the rows above its own, so no circle can form.
import { posix } from 'node:path';

const inside = (root: string, rows: string[]) => rows.map((row) => row.split(' ').map((name) => `${root}/${name}`));

const LAYERS = [
  ...inside('utils', [
    'base indicators',
    'browser context model',
    'storage parsing secrets',
    'annotations settings sources http scanner',
    'verdicts',
    'service matching sync',
    'analysis feed lists page',
    'documents registration',
    'office',
    'handoff lookups subscriptions mail pdf',
    'bulk stats panel',
    'cases queries',
    'export fingerprints graph',
    'case-files',
    'backup',
    'diagnostics messages',
  ]),
  ...inside('components', [
    'ui',
    'workspace frame',
    'values export',
    'selection',
    'document feed lists page stats',
    'lookup settings subscriptions text',
    'bulk history mail pdf',
    'cases graph reader',
    'shell',
  ]),
  inside('entrypoints', ['background content graph on-demand options popup reader sidepanel']).flat(),
];

/** What a folder may not use, although it lies above it. */
const BARRED: { from: RegExp; to: RegExp; why: string }[] = [
  { from: /^components\//, to: /^utils\/(?:http\/|service\/client)/, why: 'only the worker calls the service' },
  { from: /^components\/ui\//, to: /^utils\/(?!base|browser|storage)/, why: 'ui knows no subject' },
  {
    from: /^utils\/(?:base|indicators|context|model|analysis|scanner)\//,
    to: /^wxt\//,
    why: 'it runs outside the extension too',
  },
];

const IMPORT = /(?:\bfrom |^import |\bimport\()'([^']+)'/gm;

const folderOf = (path: string) => path.split('/', 2).join('/');
const layerOf = (path: string) => LAYERS.findIndex((row) => row.includes(folderOf(path)));

function problemWith(file: string, specifier: string): string | undefined {
  const isRelative = specifier.startsWith('.');
  const target = isRelative ? posix.join(posix.dirname(file), specifier) : specifier.replace(/^[@~]{1,2}\//, '');
  const barred = BARRED.find(({ from, to }) => from.test(file) && to.test(target));
  if (barred) return barred.why;
  const isPackage = target === specifier;
  if (isPackage || folderOf(target) === folderOf(file)) return;
  if (layerOf(target) < 0 || layerOf(target) >= layerOf(file))
    return `${folderOf(target)} is not above ${folderOf(file)}`;
}

/** What is wrong with the imports of a shipped file, whose path is given from the project's root. */
export function layerProblems(file: string, source: string): string[] {
  if (layerOf(file) < 0) return [`${file} is in no layer. Add its folder to scripts/layers.ts.`];
  return [...source.matchAll(IMPORT)].flatMap(([, specifier = '']) => {
    const problem = problemWith(file, specifier);
    return problem ? [`${file} may not import ${specifier}: ${problem}.`] : [];
  });
}
