import type { Group } from './draft';

export const tickedByDefault = (groups: Pick<Group, 'key' | 'ticked'>[]) =>
  groups.filter(({ ticked }) => ticked).map(({ key }) => key);
