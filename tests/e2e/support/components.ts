// Pages with the editors and the grid that real consoles are made of.
import { readFileSync } from 'node:fs';
import { bundle } from './bundle';
import { reply } from './stage';

const COMPONENTS = {
  codeMirror: {
    script: () => bundle('node_modules/codemirror/dist/index.js', 'cm'),
    start: (lines, isReadOnly) => {
      const { EditorView, basicSetup } = window.cm;
      const readOnly = new EditorView().state.constructor.readOnly.of(isReadOnly);
      const height = EditorView.theme({ '&': { height: '300px' } });
      new EditorView({ doc: lines.join('\n'), extensions: [basicSetup, readOnly, height], parent: window.box });
    },
  },
  ace: {
    script: () => readFileSync('node_modules/ace-builds/src-min-noconflict/ace.js'),
    start: (lines, readOnly) => {
      window.editor = window.ace.edit(window.box, { value: lines.join('\n'), readOnly, useWorker: false });
    },
  },
  grid: {
    script: () => readFileSync('node_modules/ag-grid-community/dist/ag-grid-community.min.js'),
    start: (lines) => {
      const withPill = ({ value }) => `<span>${value}</span><span style="padding:0 6px;background:#ddd">5</span>`;
      window.grid = window.agGrid.createGrid(window.box, {
        columnDefs: [{ field: 'row' }, { field: 'value', cellRenderer: withPill, width: 300 }],
        rowData: lines.map((value, row) => ({ row, value })),
      });
    },
  },
};

export async function componentPage(stage, name, lines, { isReadOnly = true } = {}) {
  const { script, start } = COMPONENTS[name];
  stage.on(`/${name}.js`, reply(200, await script(), { 'content-type': 'text/javascript; charset=utf-8' }));
  const html = `<h1>Events</h1><div id=box style="height:300px;width:700px"></div><script src="/${name}.js"></script>
    <script>(${start})(${JSON.stringify(lines)}, ${isReadOnly})</script>`;
  return stage.page(html, { site: 'siem' });
}

/** Four frames that show a text, 2,000 pixels apart. */
export const framesOfEachKind = (text) => `<style>iframe { display: block; height: 100px; margin: 1900px 0 }</style>
  <iframe sandbox srcdoc="${text}"></iframe><iframe src="data:text/html,${text}"></iframe><iframe id=blank></iframe><iframe id=blob></iframe>
  <script>onload = () => {
    blank.contentDocument.body.append('${text}');
    blob.src = URL.createObjectURL(new Blob(['${text}'], { type: 'text/html' }));
  }</script>`;
