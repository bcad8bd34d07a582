// Most frames never show a card, and are never stepped through or listed, so they get that code only when they need it.

import type { Cursor } from '@/utils/page/scanner/cursor';
import type { takeInventory } from '@/utils/page/scanner/inventory';
import type { AskOrLog } from './ask-worker';
import type { CardLayer } from './card-layer';

declare global {
  /** Set by the script `on-demand.js`. */
  var spoorOnDemand:
    | { CardLayer: typeof CardLayer; Cursor: typeof Cursor; takeInventory: typeof takeInventory }
    | undefined;
}

/** Gives nothing if the worker could not put the script into this frame. */
export async function loadOnDemand(askWorker: AskOrLog) {
  if (!globalThis.spoorOnDemand) await askWorker('loadOnDemand');
  return globalThis.spoorOnDemand;
}
