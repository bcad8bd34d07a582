// The settings that are edited as lines of text.
import type { Settings } from './schema';

const uncommentedLines = (text: string) =>
  text
    .split(/\r?\n/)
    .map((line) => line.replace(/(?:^|\s)#.*/, '').trim())
    .filter(Boolean);

const patterns = {
  // A URL's own final comma would be read back as a separator. So it gets a real one after it.
  write: (entries: string[]) => entries.map((entry) => entry.replace(/[,;]$/, '$&,')).join('\n'),
  // A URL may hold a comma, and a defanged name spaces, so a line is split only at a separator before a space or the end.
  read: (text: string) =>
    uncommentedLines(text).flatMap((line) =>
      line.split(line.includes('://') ? /[,;]?\s+|[,;]$/ : /\s*[,;]\s*|(?<![\])])\s+(?![[(])/).filter(Boolean),
    ),
};

export const readPatterns = patterns.read;

export const AS_TEXT = {
  neverSend: patterns,
  trustedSites: patterns,
  siteModes: {
    write: (modes: Settings['siteModes']) =>
      Object.entries(modes)
        .map((entry) => entry.join(' '))
        .join('\n'),
    read: (text: string) =>
      Object.fromEntries(uncommentedLines(text).map((line) => line.toLowerCase().split(/:?[\s=,]+/, 2))),
  },
  queryFields: {
    write: (lines: Settings['queryFields']) =>
      Object.entries(lines)
        .map(([name, fields]) => `${name}: ${fields.join(', ')}`.trim())
        .join('\n'),
    read: (text: string) =>
      Object.fromEntries(
        uncommentedLines(text).map((line) => {
          const [name = '', ...fields] = line.split(/[\s:=,;]+/).filter(Boolean);
          return [name.toLowerCase(), fields];
        }),
      ),
  },
  links: {
    write: (links: Settings['links']) =>
      links.map(({ name, kind, template }) => `${name} | ${kind} | ${template}`).join('\n'),
    read: (text: string) =>
      uncommentedLines(text).map((line) => {
        const [name, kind = '', ...template] = line.split('|').map((part) => part.trim());
        return { name, kind: kind.toLowerCase(), template: template.join('|') };
      }),
  },
};
