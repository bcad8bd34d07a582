import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { CardLayer } from '@/components/page/frame/card-layer';
import { Cursor } from '@/utils/page/scanner/cursor';
import { takeInventory } from '@/utils/page/scanner/inventory';

export default defineUnlistedScript(() => {
  globalThis.spoorOnDemand = { CardLayer, Cursor, takeInventory };
});
