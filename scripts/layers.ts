// The order of the subjects. Each imports only from those before it, and Biome refuses a circle of files inside one.
import { posix } from 'node:path';

const inside = (root: string, names: string) => names.split(' ').map((name) => `${root}/${name}`);

const LAYERS = [
  ...inside(
    'utils',
    'base indicators formats platform service sources matching providers page reader evidence cases export worker',
  ),
  ...inside('components', 'ui workspace values sources page reader lookup cases verdicts settings stats shell'),
  ...inside('entrypoints', 'background content graph on-demand options popup reader sidepanel'),
];

/** What a folder may not use, although it lies above it. */
const BARRED: { from: RegExp; to: RegExp; why: string }[] = [
  {
    from: /^components\//,
    to: /^utils\/(?:platform\/http\/|service\/client)/,
    why: 'only the worker calls the service',
  },
  { from: /^components\/ui\//, to: /^utils\/(?!base|platform\/(?:browser|storage))/, why: 'ui knows no subject' },
  {
    from: /^utils\/(?:base|indicators|formats|evidence\/analysis|page\/scanner)\//,
    to: /^wxt\//,
    why: 'it runs outside the extension too',
  },
];

const IMPORT = /(?:\bfrom |^import |\bimport\()'([^']+)'/gm;

const folderOf = (path: string) => path.split('/', 2).join('/');
const layerOf = (path: string) => LAYERS.indexOf(folderOf(path));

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
