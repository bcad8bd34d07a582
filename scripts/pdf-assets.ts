// The files of pdf.js that the reader loads by address. They are in the package, so no PDF needs the network.
import { readdirSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { minifySync } from 'vite';
import { DOCUMENT_LIMITS } from '../utils/reader/limits';
import { actionTexts } from '../utils/reader/pdf/actions';

const PACKAGE = resolve('node_modules/pdfjs-dist');

const copy = (path: string) => ({ absoluteSrc: resolve(PACKAGE, path), relativeDest: `pdf/${path}` });
const copyAll = (folder: string) => readdirSync(resolve(PACKAGE, folder)).map((name) => copy(`${folder}/${name}`));

/** components/reader/pdf/load.ts ends the thread on this message. */
const reportIfTooLarge = (bytes: string) =>
  `if (${bytes} > ${DOCUMENT_LIMITS.pdfStreamMegabytes}e6) postMessage("too-large");`;

/** What pdf.js has no option for. Each is a text that its worker's source has once, and what is put after that text. */
const PATCHES: [text: string, insertion: string][] = [
  // To list a page's links, it would extract all of the text a second time, for a label that the reader does not use.
  // Only the intent `print` spares that, and it leaves out the links that are not printed.
  ['annotation.overlaysTextContent && isVisible', ' && false'],
  // It would pass off the text up to a page's damage as the whole. `stopAtErrors` also stops pages from being drawn.
  ['flushTextContentItem();\n        enqueueChunk();', 'throw reason;'],
  // It would inflate a stream until memory runs out, by either of two routes.
  ['ensureBuffer(requested) {\n', reportIfTooLarge('requested')],
  ['for await (const chunk of readable) {', reportIfTooLarge('totalLength')],
  // It would drop a hyphen that is drawn, if the font maps it to the soft one, as many do.
  ['this.fontChar = fontChar;', 'if (unicode === "\\xad") unicode = "-";'],
  // Its calls give only the actions of links and bookmarks. The reader needs this one for nothing else, so it gives all.
  ['get openAction() {', `return (${actionTexts})(this.xref.root);`],
];

export function patchWorker(source: string) {
  return PATCHES.reduce((script, [text, insertion]) => {
    const count = script.split(text).length - 1;
    if (count !== 1) throw new Error(`pdf.js has changed. Its worker has this text ${count} times, not once: ${text}`);
    return script.replace(text, () => text + insertion);
  }, source);
}

/** pdf.js tells some annotations by the name of their class. Its own minified build keeps these names too. */
const keepNames = { class: true, function: true };

function workerScript() {
  const source = readFileSync(resolve(PACKAGE, 'legacy/build/pdf.worker.mjs'), 'utf8');
  const licenceAndVersion = /^(?:\/\*\*\n.*?\*\/\s*)+/s.exec(source)?.[0];
  if (!licenceAndVersion) throw new Error('pdf.js has changed. Its worker no longer starts with its licence.');
  const { code, errors } = minifySync('worker.js', patchWorker(source), {
    module: true,
    compress: { keepNames, target: ['chrome128', 'firefox144'] },
    mangle: { keepNames },
  });
  if (errors[0]) throw new Error(`The patched worker of pdf.js is not valid: ${errors[0].message}`);
  return `// Changed for Spoor by scripts/pdf-assets.ts.\n${licenceAndVersion}${code}`;
}

export const pdfAssets = () => [
  { contents: workerScript(), relativeDest: 'pdf/worker.js' },
  ...copyAll('cmaps'),
  ...copyAll('standard_fonts'),
  // The CSP allows no WebAssembly, so JPEG 2000 is decoded by this script.
  ...['openjpeg_nowasm_fallback.js', 'LICENSE_OPENJPEG', 'LICENSE_PDFJS_OPENJPEG'].map((name) => copy(`wasm/${name}`)),
];
