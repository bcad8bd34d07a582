// What an export of a bulk run holds.

import { joinParts } from '../base/wording';
import { figuresOf, type HostResult, type ResultValue } from '../cases/bulk/results';
import { type Contents, type Item, itemsOf } from './dossier';
import { sharingAmong } from './sharing';

type IsTicked = (value: ResultValue) => boolean;

const lookupOf = ({ outcome, fetchedAt, failure, unreadFields }: HostResult): Item['lookup'] =>
  outcome === 'not-stored'
    ? { outcome: 'failed', failure: 'The result is no longer stored.' }
    : { outcome, fetchedAt, failure, unreadFields };

/**
 * Each ticked host with its figures, then the ticked URLs and mailboxes. Those whose host is not ticked say what came
 * of its lookup, which would otherwise be lost.
 */
async function bulkItems(results: HostResult[], isTicked: IsTicked): Promise<Item[]> {
  const hosts = results.filter(({ host }) => isTicked(host)).map((result) => ({ value: result.host, result }));
  const others = results.flatMap((result) => result.values.filter(isTicked).map((value) => ({ value, result })));
  const rows = [...hosts, ...others];
  const items = await itemsOf(rows.map(({ value }) => value));
  return rows.map(({ value, result }, at) => {
    const item = items[at] as Item;
    const figures = joinParts(...figuresOf(result));
    const lookup = lookupOf(result);
    const withContext = (more: string): Item => ({
      ...item,
      context: joinParts(item.context, more),
      unnamed: item.unnamed && { context: joinParts(item.unnamed.context, more) },
    });
    if (value === result.host) {
      const { entry, registration } = result;
      return { ...withContext(figures), last: entry?.reply?.lastSeen, lookup, registration };
    }
    if (isTicked(result.host)) return item;
    return { ...withContext(figures && `Its host: ${figures}`), lookup };
  });
}

/** A host that was never given itself starts unticked, so it is compared while a value on it is ticked. */
export async function bulkContents(results: HostResult[], isTicked: IsTicked = () => true): Promise<Contents> {
  const isCompared = ({ host, values, isImplied }: HostResult) =>
    isTicked(host) || (isImplied && values.some(isTicked));
  const entries = results.filter(isCompared).flatMap(({ entry }) => entry ?? []);
  const unticked = new Set(results.filter((result) => !isCompared(result)).map(({ host }) => host.indicator.value));
  return {
    title: 'Bulk lookup',
    items: await bulkItems(results, isTicked),
    ...(await sharingAmong(entries, unticked)),
  };
}
