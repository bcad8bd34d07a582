import { listingsIn } from '../sources/lists/store';
import type { List } from '../sources/source';
import { csvOf } from './csv';

/** In columns that an import reads back. */
export async function listToCsv(list: List): Promise<string> {
  const rows = (await listingsIn(list)).map(
    ({ indicator: { type, value }, port, malware, actor, note, publication }) => {
      const host = type === 'ipv6' ? `[${value}]` : value;
      return [port ? `${host}:${port}` : value, type, malware, actor?.name, note, publication?.url];
    },
  );
  return csvOf(['value', 'type', 'malware', 'actor', 'note', 'reference'], rows);
}
