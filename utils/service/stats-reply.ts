import { integer, renamed, rows, text, texts, withUnread } from '../formats/fields';
import type { Unread } from '../formats/unread';
import { parseReply } from './reply';
import type { Stats } from './stats';

const tag = renamed({ name: ['name', text], description: ['description', text], count: ['count', integer] });

const statsSchema = renamed({
  hosts: ['hostnames', texts],
  ports: [
    'ports',
    rows(renamed({ name: ['port', text], description: ['description', text], count: ['count', integer] })),
  ],
  tags: ['tags', rows(tag)],
  techniques: ['mitre_tags', rows(tag)],
  repositories: ['github_tags', rows(tag)],
});

export function readStats(reply: string): { stats: Stats; unread: Unread } {
  const { parsed, unread } = withUnread(() => statsSchema.parse(parseReply(reply, statsSchema.wireNames)));
  return { stats: parsed, unread };
}
