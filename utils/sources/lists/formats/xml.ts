// XML as a tree like JSON's: OpenIOC, STIX 1, MISP's XML, or any other.

import { Parser } from 'saxen';
import { fail } from '../../../base/failure';
import { entryOf } from '../../../base/maps';
import { commentRow, type Sheet, withRows } from '../cells';
import { checkNesting } from '../limits';
import { mispEventsIn, sheetOfMisp } from './misp';
import { rowsOfTree } from './tree';

/** An element that is being read. Its members are its attributes and its children, by name. */
interface Element {
  name: string;
  text: string;
  attributes: Record<string, string>;
  members: Map<string, unknown[]>;
}

const newElement = (name: string, attributes = {}): Element => ({ name, text: '', attributes, members: new Map() });

const addTo = ({ members }: Element, name: string, value: unknown) => entryOf(members, name, () => []).push(value);

/** A text that stands alone is a field of its parent. Elements are always items of an array. */
const toObject = ({ members }: Element) =>
  Object.fromEntries(
    [...members].map(([name, all]) => [name, all.length === 1 && typeof all[0] === 'string' ? all[0] : all]),
  );

/** In OpenIOC every value is a `Content`, and its `Context` says of what. */
function nameOpenIocItem({ members, attributes: { condition = '', negate } }: Element, comments: string[]) {
  const [search] = members.get('Context @search') ?? [];
  const content = members.get('Content');
  if (!search || !content) return;
  for (const comment of members.get('Comment') ?? []) comments.push(String(comment));
  members.clear();
  members.set(condition.endsWith('not') || negate === 'true' ? `${search} exceptions` : String(search), content);
}

function close(element: Element, parent: Element, comments: string[]) {
  const { name, attributes, members } = element;
  if (name === 'IndicatorItem') nameOpenIocItem(element, comments);
  const isLeaf = members.size === 0;
  // CybOX joins several values in this way.
  const text = element.text.trim().replaceAll('##comma##', '\n');
  if (text) addTo(isLeaf ? parent : element, name, text);
  for (const [key, value] of Object.entries(attributes)) {
    const attribute = `@${key.replace(/^xmlns:.*/, 'xmlns')}`;
    addTo(isLeaf ? parent : element, isLeaf ? `${name} ${attribute}` : attribute, value);
  }
  if (!isLeaf) addTo(parent, name, toObject(element));
}

const refuse = () => fail('damaged', 'its XML is cut off or mistyped');

function parse(xml: string) {
  const comments: string[] = [];
  const open = [newElement('')];
  const current = () => open.at(-1) as Element;
  const parser = new Parser();
  parser.on('openTag', (name, attributes, decode) => {
    const decoded = Object.entries(attributes()).map(([key, value]) => [key, decode(value)]);
    checkNesting(open.push(newElement(name.replace(/^.*:/, ''), Object.fromEntries(decoded))) * 2);
  });
  parser.on('text', (text, decode) => {
    current().text += decode(text);
  });
  parser.on('cdata', (text) => {
    current().text += text;
  });
  parser.on('comment', (text) => comments.push(text));
  parser.on('closeTag', () => close(open.pop() as Element, current(), comments));
  parser.on('error', refuse);
  parser.parse(xml.trim());
  return open.length === 1 ? { tree: toObject(current()), comments } : refuse();
}

const FORMATS: Record<string, string> = { ioc: 'OpenIOC', OpenIOC: 'OpenIOC', STIX_Package: 'STIX 1' };

function sheetOfTree(tree: object): Sheet {
  const events = mispEventsIn(tree);
  if (events) return sheetOfMisp(events);
  const [root = ''] = Object.keys(tree);
  return { format: Object.hasOwn(FORMATS, root) ? (FORMATS[root] as string) : 'XML', rows: rowsOfTree(tree) };
}

export function sheetOfXml(xml: string): Sheet {
  const { tree, comments } = parse(xml);
  return withRows(sheetOfTree(tree), comments.map(commentRow));
}
