import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { CardLayer } from '@/components/frame/card-layer';
import { Cursor } from '@/utils/scanner/cursor';
import { takeInventory } from '@/utils/scanner/inventory';

export default defineUnlistedScript(() => {
  globalThis.spoorOnDemand = { CardLayer, Cursor, takeInventory };
});
