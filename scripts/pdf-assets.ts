// The files of pdf.js that the reader loads by address. They are in the package, so no PDF needs the network.
import { readdirSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { DOCUMENT_LIMITS } from '../utils/reader/limits';
import { actionTexts } from '../utils/reader/pdf/actions';

const PACKAGE = resolve('node_modules/pdfjs-dist');

const copy = (path: string) => ({ absoluteSrc: resolve(PACKAGE, path), relativeDest: `pdf/${path}` });
const copyAll = (folder: string) => readdirSync(resolve(PACKAGE, folder)).map((name) => copy(`${folder}/${name}`));

/** components/reader/pdf/load.ts ends the thread on this message. */
const reportIfTooLarge = (bytes: string) =>
  `if(${bytes}>${DOCUMENT_LIMITS.pdfStreamMegabytes}e6)postMessage("too-large");`;

/** What pdf.js has no option for, as texts in its worker and what is put after each. */
const INSERTIONS = [
  // To list a page's links, it would extract all of the text a second time, for a label that the reader does not use.
  ['get overlaysTextContent(){return', ' false&&'],
  // It would pass off the text up to a page's damage as the whole. `stopAtErrors` also stops pages from being drawn.
  ['`);flushTextContentItem();enqueueChunk()', ';throw e'],
  // It would inflate a stream until memory runs out, by either of two routes.
  ['ensureBuffer(e){const t=this.buffer;', reportIfTooLarge('e')],
  ['for await(const e of n){s.push(e);', reportIfTooLarge('i')],
  // It would drop a hyphen that is drawn, if the font maps it to the soft one, as many do.
  ['this.fontChar=t;this.unicode=', 'n==="\\xad"?"-":'],
  // It has no call for a file's actions, so this one, which the reader needs for nothing else, gives them.
  ['get openAction(){', `return(${actionTexts})(this.xref.root);`],
] as const;

function workerScript() {
  let script = readFileSync(resolve(PACKAGE, 'legacy/build/pdf.worker.min.mjs'), 'utf8');
  for (const [text, insertion] of INSERTIONS) {
    if (!script.includes(text)) throw new Error(`pdf.js has changed. Its worker no longer has this text: ${text}`);
    script = script.replaceAll(text, () => text + insertion);
  }
  return `// Changed for Spoor by scripts/pdf-assets.ts.\n${script}`;
}

export const pdfAssets = () => [
  { contents: workerScript(), relativeDest: 'pdf/worker.js' },
  ...copyAll('cmaps'),
  ...copyAll('standard_fonts'),
  // The CSP allows no WebAssembly, so JPEG 2000 is decoded by this script.
  ...['openjpeg_nowasm_fallback.js', 'LICENSE_OPENJPEG', 'LICENSE_PDFJS_OPENJPEG'].map((name) => copy(`wasm/${name}`)),
];
