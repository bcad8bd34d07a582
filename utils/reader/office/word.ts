// A Word document as text: the body, and all that lies around it.

import { fail } from '../../base/failure';
import { decodeFile } from '../../formats/file';
import { findRootName, type Relationship, walkPart } from '../../formats/office-xml';
import type { Member } from '../../formats/zip';
import { externalSection, gapsOfPackage, propertiesSection, readRelationships } from './package';
import { type Section, sectionOfLines, type TextDocument, TextWriter } from './text-writer';
import { WordPart } from './word-part';
import type { Asides } from './word-story';

/** By the root element of a part, in the order in which they are shown. */
const STORIES = new Map([
  ['document', undefined],
  ['hdr', 'Headers'],
  ['ftr', 'Footers'],
  ['footnotes', 'Footnotes'],
  ['endnotes', 'Endnotes'],
  ['comments', 'Comments'],
  ['dataModel', 'Diagrams'],
  ['chartSpace', 'Charts'],
  ['glossaryDocument', 'Building blocks'],
]);

const prose = (label: string | undefined, { text, links }: TextWriter): Section => ({
  label,
  text,
  links,
  look: 'prose',
});

export async function readWord(members: Member[]): Promise<TextDocument> {
  const parts = new Map<string, string>();
  for (const { name, read } of members)
    if (/\.(?:xml|rels)$/i.test(name)) parts.set(name, await decodeFile(await read()));
  if (![...parts.values()].some((xml) => findRootName(xml) === 'document')) fail('damaged', 'it has no body');

  const relationships = readRelationships(parts);
  const placed = new Set<Relationship>();
  const writers = new Map([...STORIES.keys()].map((root) => [root, new TextWriter()]));
  const asides: Asides = { boxes: new TextWriter(), hidden: [], deleted: [], fields: [], descriptions: [] };
  for (const [name, xml] of parts) {
    const writer = writers.get(findRootName(xml));
    if (!writer) continue;
    const findTarget = (id: string) => {
      const relationship = relationships.get(name)?.get(id);
      if (!relationship?.isExternal) return;
      placed.add(relationship);
      return relationship.target;
    };
    const part = new WordPart(writer, asides, findTarget);
    walkPart(xml, part);
    part.end();
  }

  const [body, ...around] = [...writers].map(([root, writer]) => prose(STORIES.get(root), writer));
  return {
    summary: 'Word document',
    sections: [
      body as Section,
      prose('Text boxes', asides.boxes),
      ...around,
      sectionOfLines('Hidden text', asides.hidden, 'prose'),
      { ...sectionOfLines('Deleted text', asides.deleted, 'prose'), untickedAs: 'in deleted text' },
      sectionOfLines('Descriptions of pictures', asides.descriptions, 'prose'),
      sectionOfLines('Field codes', asides.fields),
      propertiesSection(parts),
      externalSection(relationships, placed),
    ],
    gaps: gapsOfPackage(members, relationships),
  };
}
